"""Checks of an installation, each with its remedy. They run inside Rhino's Python, from the terminal or the canvas."""

from __future__ import annotations

import importlib
import json
import platform
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from compas_spandrel import __version__, glass
from compas_spandrel.errors import SpandrelError
from compas_spandrel.rhino.build.files import user_objects
from compas_spandrel.rhino.install import OUR_USER_OBJECTS, PACKAGE, REQUIREMENTS
from compas_spandrel.rhino.sites import Site

REINSTALL = "Close Rhino and run `spandrel rhino install`, or run install_in_rhino.py in the ScriptEditor."
_PROBE = (
    "import sys, json; sys.path.insert(0, sys.argv[1]); sys.path += sys.argv[2:]\n"
    "from compas_spandrel.rhino.doctor import python_findings\n"
    "print(json.dumps(list(python_findings())))"
)


class Finding(NamedTuple):
    text: str
    remedy: str = ""

    def __str__(self) -> str:
        return f"FAULT: {self.text}. {self.remedy}" if self.remedy else f"ok: {self.text}"


def python_findings() -> Iterator[Finding]:
    """Check the Python that is running."""
    yield Finding(f"Python {platform.python_version()}")
    for name in (PACKAGE, *REQUIREMENTS):
        try:
            module = importlib.import_module(name)
        except ImportError as error:
            yield Finding(f"{name} cannot be imported ({error})", REINSTALL)
            continue
        found = f"{name} {module.__version__} from {Path(module.__file__ or '').parent}"
        least = REQUIREMENTS.get(name, "").partition(">=")[2]
        too_old = bool(least) and _release(module.__version__) < _release(least)
        yield Finding(found, f"Spandrel needs {least} or later: delete that folder, and install again." * too_old)
        copies = {Path(entry, name).resolve() for entry in sys.path if Path(entry, name, "__init__.py").is_file()}
        if len(copies) > 1:
            yield Finding(f"{name} is in {' and '.join(sorted(map(str, copies)))}", "Keep only one of them.")
    yield _known_result()


def component_findings(folder: Path, yak_folders: Iterable[Path]) -> Iterator[Finding]:
    """Check the .ghuser files in Grasshopper's folder and in the package manager's."""
    own = sorted(folder.rglob(OUR_USER_OBJECTS))
    carried = [path for package in yak_folders for path in package.glob(OUR_USER_OBJECTS)]
    built = user_objects()
    missing = set(built) - {path.name for path in own + carried}
    stale = [path for path in own + carried if path.read_bytes() != built.get(path.name)]
    if own and carried:
        yield Finding("The components are installed twice", "Remove the spandrel package in Rhino's PackageManager.")
    if missing:
        yield Finding(f"{len(missing)} of {len(built)} components are not in {folder}", REINSTALL)
    if stale:
        yield Finding(
            f"{len(stale)} components in {stale[0].parent} are not those of Spandrel {__version__}", REINSTALL
        )
    if not (missing or stale):
        yield Finding(f"{len(built)} components in {(own + carried)[0].parent}")


def site_findings(site: Site) -> Iterator[Finding]:
    """Check a Rhino from outside, by starting its Python as its scripts would find it."""
    yield Finding(f"Rhino's Python is in {site.runtime}")
    yak_folders = sorted(site.yak_packages.glob("spandrel/*/"), key=lambda folder: _release(folder.name))[-1:]
    try:
        paths = [site.environment, *(folder / "python" for folder in yak_folders)]
        command = [str(site.python), "-I", "-c", _PROBE, *map(str, paths)]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=120, check=False)
    except (SpandrelError, OSError, subprocess.TimeoutExpired) as error:
        yield Finding("Rhino's Python cannot be used", str(error))
    else:
        if done.returncode:
            yield Finding(f"Spandrel cannot be imported there ({''.join(done.stderr.splitlines()[-1:])})", REINSTALL)
        else:
            yield from (Finding(*finding) for finding in json.loads(done.stdout.splitlines()[-1]))
    yield from component_findings(site.user_objects, yak_folders)


def _known_result() -> Finding:
    """E1300-09a's first example: 1500 x 1200 x 6 mm annealed glass resists 2.5 kPa."""
    try:
        loads = [
            glass.check(1500, 1200, 1, makeup=6, predictor=name).resistance_kpa for name in ("regressor", "solver")
        ]
    except SpandrelError as error:
        return Finding(f"E1300's first example cannot be run ({error})", REINSTALL)
    right = all(abs(load / 2.5 - 1) < 0.01 for load in loads)
    text = f"E1300's first example gives {loads[0]:.3f} kPa by surrogate and {loads[1]:.3f} by solver, against 2.5"
    return Finding(text, "" if right else REINSTALL)


def _release(version: str) -> list[int]:
    return [int(part) for part in version.split(".")[:3] if part.isdigit()]
