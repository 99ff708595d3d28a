"""Install Spandrel from inside Rhino, which has by then fetched compas for the script that asks."""

from __future__ import annotations

import sys
from pathlib import Path

import Grasshopper
import Rhino

from compas_spandrel.errors import InputError, SpandrelError
from compas_spandrel.rhino.declaration import TAB
from compas_spandrel.rhino.doctor import component_findings, python_findings
from compas_spandrel.rhino.host.canvas import package_folders
from compas_spandrel.rhino.install import install_files


def install_here() -> bool:
    """Copy the package that is running, and return whether that worked."""
    found = [
        path for path in map(Path, sys.path) if path.parent.name == "site-envs" and path.name.startswith("default")
    ]
    try:
        if not found:
            raise InputError(
                "Rhino's default environment is not on the path. Restart Rhino, and run this script again."
            )
        install_files(found[0], Path(Grasshopper.Folders.DefaultUserObjectFolder))
    except SpandrelError as error:
        Rhino.RhinoApp.WriteLine(f"Spandrel: {error}")
        return False
    return True


def report() -> None:
    """Run from the installed copy, so that it is what gets checked."""
    user_objects = Path(Grasshopper.Folders.DefaultUserObjectFolder)
    findings = [*python_findings(), *component_findings(user_objects, package_folders())]
    for finding in findings:
        Rhino.RhinoApp.WriteLine(str(finding))
    state = "was copied, with the faults above" if any(finding.remedy for finding in findings) else "is installed"
    Rhino.RhinoApp.WriteLine(f"Spandrel {state}. Restart Rhino. The examples and scripts are in {user_objects / TAB}")
