"""What the Rhino scripts do: pick panes, ask, and bake the result."""

from __future__ import annotations

from collections import Counter

import numpy as np

from compas_spandrel.errors import SpandrelError
from compas_spandrel.glass import Pane, outlines, rules
from compas_spandrel.glass.pane_lists import design_panes, schedule_of
from compas_spandrel.glass.predictors import NAMES, Predictor
from compas_spandrel.glass.summary import summary
from compas_spandrel.rhino import modelling
from compas_spandrel.rhino.host import baking, prompts
from compas_spandrel.rhino.host.document import Document

BAKE_NAME = "Picked glass"
LISTED = 20


def run(key: str) -> None:
    """Run `size_glass` or `check_glass`. Users keep copies of the scripts, so this never changes its form."""
    try:
        _design(checking={"size_glass": False, "check_glass": True}[key])
    except prompts.Cancelled:
        prompts.say("Spandrel: cancelled, and nothing was changed.")
    except SpandrelError as error:
        prompts.say(f"Spandrel: {error}")


def _design(checking: bool) -> None:
    document = Document()
    panes, names = _pick_panes(document)
    # Rhino ends an answer at a space, so the examples have none.
    answers = {"pressure_kpa": prompts.ask("Wind in kPa, or with a unit, such as 45psf", "")}
    if checking:
        answers["makeup"] = prompts.ask("Nominal thickness in mm, or such as 1/4in", "6")
    answers["glass_type"] = prompts.ask("Glass type: AN, HS or FT", "AN")
    answers["supports"] = prompts.ask("Supports: all, or such as left+right+bottom or bottom:clamped", "all")
    chosen_rules = rules.Rules.parse(deflection_limit=prompts.ask("Deflection limit", rules.DEFAULT_DEFLECTION_LIMIT))

    panes = [pane.replace(**answers) for pane in panes]
    candidates = None if checking else rules.candidate_thicknesses(rules.DEFAULT_THICKNESSES)
    schedule = schedule_of(panes, checking, names.__getitem__)
    result, panes = design_panes(panes, schedule, chosen_rules, Predictor(NAMES[0]), candidates, prompts.progress)
    notes = [
        message if status == "invalid" else f"{name}, {message}"
        for name, status, message in zip(names, result.status, result.message)
        if message
    ]
    for line in notes[:LISTED] + [f"And {len(notes) - LISTED:,} more."] * (len(notes) > LISTED):
        prompts.say(line)
    if np.all(result.status == "invalid"):
        prompts.say("Spandrel: no pane could be answered, and nothing was changed.")
        return
    by = "utilisation" if checking else "thickness"
    baking.bake(document, BAKE_NAME, modelling.solids(panes, by), prompts.progress)
    tally = ", ".join(f"{count:,} {status}" for status, count in Counter(result.status.tolist()).items())
    where = f"Spandrel: {tally}. See the layers under {baking.ROOT_LAYER}::{BAKE_NAME}."
    for line in (*result.assumptions, *summary(result, schedule.quantity), where):
        prompts.say(line)


def _pick_panes(document: Document) -> tuple[list[Pane], list[str]]:
    """Return panes, and how messages name each."""
    scale, found, marks, names = document.mm, [], [], []
    for index, (mark, geometry) in enumerate(prompts.pick("Select panes: closed curves, flat surfaces or meshes")):
        faces = document.reading.outlines(geometry, outlines.WARP_MM / scale)
        found += faces
        marks += [mark] * len(faces)
        names += [f"object {index} {mark}".strip() + f" face {face}" * (len(faces) > 1) for face in range(len(faces))]
    corners, faults = outlines.four_corners(found, scale)
    fitted = modelling.rectangles_of(corners, faults, outlines.WARP_MM, outlines.OUT_OF_SQUARE_MM)
    if note := modelling.squaring_note(fitted):
        prompts.say(note)
    return modelling.make_panes(
        fitted.width, fitted.height, fitted.placement.tolist(), fitted.faults, {"mark": marks}
    ), names
