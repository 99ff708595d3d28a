"""The effective thicknesses of laminates, for many at once."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Callable, NamedTuple

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.fe.plate import Section
from compas_spandrel.glass.e1300 import POISSONS_RATIO, WEIBULL_MODULUS
from compas_spandrel.glass.makeup import Lite

METHODS = ("eet", "wolfel-bennison")


class Effective(NamedTuple):
    """A lite as a plate. `bending` is its effective thickness cubed."""

    bending: Array
    similar: Array
    """The thickness of the solid plate that has the same ratio of bending to membrane stiffness."""
    lever: Array | None = None
    """The worst face's bending stress over that solid plate's. None where every lite is monolithic."""
    surfaces: Array | None = None
    """A factor on the stress that gives the risk of breakage, for the faces against the interlayer."""

    def take(self, rows: Any) -> Effective:
        return Effective(*[values[rows] for values in self if values is not None])

    def as_section(self, row: int, solid: Section) -> Section:
        """Return one laminate for the solver, given the section of all its glass as one sheet."""
        lever = 1.0 if self.lever is None else self.lever[row]
        stress_thickness = float(solid.thickness * self.similar[row] / lever) ** 0.5
        bending = float(self.bending[row]) ** (1 / 3)
        return replace(solid, thickness=bending, membrane_thickness=solid.thickness, stress_thickness=stress_thickness)


class Layers(NamedTuple):
    """Lites as arrays, with [ply, lite] padded by zeros."""

    plies: Array
    offsets: Array
    """From each ply's middle to the centroid of the glass."""
    total: Array
    layered: Array
    """The sum of the plies' cubes."""
    coupled: Array
    """What full coupling adds to that."""
    slip: Array
    """In mm2. Times E / G, it is the square of the length over which shear passes between plies."""

    @classmethod
    def of(cls, lites: Sequence[Lite], thickness: Callable[[float], float]) -> Layers:
        plies = np.zeros((max(len(lite.plies) for lite in lites), len(lites)))
        gaps = np.zeros(plies.shape)
        for column, lite in enumerate(lites):
            plies[: len(lite.plies), column] = [thickness(ply.nominal) for ply in lite.plies]
            gaps[1 : len(lite.plies), column] = lite.interlayers
        middles, total = (plies + gaps).cumsum(axis=0) - plies / 2, plies.sum(axis=0)
        offsets = np.abs(middles - (plies * middles).sum(axis=0) / total) * (plies > 0)
        inertia = (plies * offsets**2).sum(axis=0) * (gaps.sum(axis=0) > 0)
        shear = (np.diff(middles, axis=0) ** 2 / np.where(gaps[1:] > 0, gaps[1:], np.inf)).sum(axis=0)
        return cls(plies, offsets, total, (plies**3).sum(axis=0), 12 * inertia, inertia / np.maximum(shear, 1e-9))

    def take(self, picks: Array) -> Layers:
        return Layers(*(values.take(picks, axis=-1) for values in self))

    def decay_squared(self, modulus_ratio: Array) -> Array:
        """Return the wave number squared, in 1/mm2, at which the plies are half coupled, given G / E."""
        stiffness = modulus_ratio * (1 - POISSONS_RATIO**2) * (1 + self.coupled / self.layered)
        return np.maximum(stiffness / np.maximum(self.slip, 1e-9), 1e-18)

    def bending(self, coupling: Any) -> Array:
        """The enhanced effective thickness cubed (Galuppi and Royer-Carfagni), at a coupling from 0 to 1."""
        return 1 / (coupling / (self.layered + self.coupled) + (1 - coupling) / self.layered)

    def enhanced(self, coupling: Any, stress_coupling: Any) -> Effective:
        axial = 2 * stress_coupling * self.offsets / (self.layered + self.coupled)
        return self._effective(self.bending(coupling), self.plies / self.bending(stress_coupling), axial)

    def transfer(self, modulus_ratio: Array, shortest: Array) -> Array:
        """Wolfel and Bennison's shear transfer coefficient, as in E1300-09a X11."""
        shear = modulus_ratio * shortest**2
        return shear / (shear + 9.6 * self.slip + 1e-300)

    def wolfel_bennison(self, transfer: Array) -> Effective:
        bending = self.layered + transfer * self.coupled
        return self._effective(bending, self.plies / bending, 2 * transfer * self.offsets / bending)

    def _effective(self, bending: Array, own: Array, axial: Array) -> Effective:
        """A face's stress is six times the moment, times its ply's own part plus or minus its axial part."""
        similar, worst = np.sqrt(bending / self.total), (own + axial).max(axis=0)
        faces = ((own + axial) / worst) ** WEIBULL_MODULUS + (np.abs(own - axial) / worst) ** WEIBULL_MODULUS
        surfaces = np.maximum(faces.sum(axis=0) / 2, 1) ** (1 / WEIBULL_MODULUS)
        return Effective(bending, similar, self.total * similar * worst, surfaces)


def couplings(decay_squared: Array, wave_number_squared: Array, membrane_action: Any) -> tuple[Array, Array]:
    """Return the coupling for deflection and for stress. In linear theory both are the enhanced effective thickness's.

    A plate that acts as a membrane flattens in the middle and bends sharply near its corners, where the plies are less
    well coupled: left out, that makes stress up to a third too low. The numbers are fitted to layered plate theory.
    """
    ratio = decay_squared / wave_number_squared
    coupling = ratio / (ratio + np.sqrt(1 + membrane_action / 44))
    if not np.any(membrane_action):
        return coupling, coupling
    load = np.maximum(membrane_action, 1e-3)
    at_corner = coupling_under_line(np.sqrt(ratio), 12 * load**-0.645)
    return coupling, coupling - 0.53 * np.maximum(coupling - at_corner, 0) / (1 + np.square(np.square(34 / load)))


# Effective thickness assumes a smooth moment. Where it peaks sharply the plies have no length in which to share it,
# and the stress is higher. These give the coupling there, by the exact theory of layered beams and plates.


def coupling_at_root(decay: Array, projection: Array) -> Array:
    """At the clamp of a uniformly loaded cantilever."""
    x = np.clip(decay * projection, 1e-3, 300)
    return 1 - 2 * (x * np.tanh(x) - 1 + 1 / np.cosh(x)) / x**2


def coupling_under_line(decay: Array, arm: Array) -> Array:
    """Under a line load, or at the clamp of a cantilever that carries one. The arm is moment over shear."""
    x = np.maximum(decay * arm, 1e-6)
    return 1 - np.tanh(x) / x


def coupling_under_patch(decay: Array, wave_number_squared: Array, size: Array, membrane_action: Any) -> Array:
    """Under a square patch, whose moment comes equally from each octave between the pane's size and its own.

    A membrane carries the longest of those waves itself.
    """
    low = 0.35 * wave_number_squared * (1 + membrane_action / 25)
    high = np.maximum((3.6 / size) ** 2, 4 * low)
    return 1 - np.log((decay**2 + high) / (decay**2 + low)) / np.log(high / low)
