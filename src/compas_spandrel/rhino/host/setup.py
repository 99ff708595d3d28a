"""Install Spandrel from inside Rhino, which has by then fetched compas for the script that asks."""

from __future__ import annotations

import sys
from pathlib import Path

import Grasshopper
import Rhino

from compas_spandrel.errors import SpandrelError
from compas_spandrel.rhino.doctor import component_findings, python_findings
from compas_spandrel.rhino.install import install_files


def install_here() -> None:
    say = Rhino.RhinoApp.WriteLine
    found = [
        path for path in map(Path, sys.path) if path.parent.name == "site-envs" and path.name.startswith("default")
    ]
    if not found:
        say("Spandrel: Rhino's default environment is not on the path. Restart Rhino, and run this script again.")
        return
    user_objects = Path(Grasshopper.Folders.DefaultUserObjectFolder)
    try:
        folder = install_files(found[0], user_objects)
    except SpandrelError as error:
        say(f"Spandrel: {error}")
        return
    findings = [*python_findings(), *component_findings(user_objects, [])]
    for finding in findings:
        say(str(finding))
    state = "was copied, with the faults above" if any(finding.remedy for finding in findings) else "is installed"
    say(f"Spandrel {state}. Restart Rhino. The examples and scripts are in {folder}")
