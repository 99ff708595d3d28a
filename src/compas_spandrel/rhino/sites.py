"""Where Rhino keeps its Python, its packages and Grasshopper's components."""

from __future__ import annotations

import os
import sys
from dataclasses import dataclass
from pathlib import Path

from compas_spandrel.errors import InputError

_GRASSHOPPER = "Grasshopper (b45a29b1-4343-4035-989e-044e8580d9cf)"
_FIRST_START = "Start Rhino, run ScriptEditor, and run any Python 3 script once"


@dataclass(frozen=True)
class Site:
    """One installed Rhino."""

    runtime: Path
    user_objects: Path
    yak_packages: Path
    chosen_environment: Path | None = None

    @property
    def python(self) -> Path:
        for found in sorted([*self.runtime.glob("python.exe"), *self.runtime.glob("python3.*[0-9]")]):
            return found
        raise InputError(f"{self.runtime} has no Python. {_FIRST_START}.")

    @property
    def environment(self) -> Path:
        """The folder that Rhino's scripts import from."""
        if self.chosen_environment:
            return self.chosen_environment
        found = sorted(path for path in self.runtime.glob("site-envs/default*") if path.is_dir())
        if not found:
            raise InputError(f"{self.runtime / 'site-envs'} has no default environment. {_FIRST_START}.")
        if len(found) > 1:
            raise InputError(
                f"Rhino has several default environments: choose {' or '.join(map(str, found))} with --env."
            )
        return found[0]


def find_sites(
    runtime: Path | None = None, environment: Path | None = None, user_objects: Path | None = None
) -> list[Site]:
    """Return each Rhino whose Python has been set up. Any of the folders can be given instead."""
    if sys.platform not in ("win32", "darwin") and not (runtime and user_objects):
        raise InputError("Rhino runs on Windows and macOS. Elsewhere, give --runtime and --user-objects.")
    root = Path.home() / ".rhinocode"
    runtimes = [runtime] if runtime else sorted(root.glob("py3*-rh*"))
    if not runtimes:
        raise InputError(f"{root} has no Python 3 for Rhino 8 or later. {_FIRST_START}, or give --runtime.")
    if len(runtimes) > 1 and environment:
        raise InputError(f"--env needs --runtime too: one of {', '.join(map(str, runtimes))}.")
    sites = []
    for folder in runtimes:
        version = f"{folder.name.rpartition('-rh')[2] if '-rh' in folder.name else 8}.0"
        if sys.platform == "win32":
            roaming = Path(os.environ.get("APPDATA", Path.home() / "AppData/Roaming"))
            data, components = roaming / "McNeel/Rhinoceros", roaming / "Grasshopper/UserObjects"
        else:
            data = Path.home() / "Library/Application Support/McNeel/Rhinoceros"
            components = data / version / "Plug-ins" / _GRASSHOPPER / "UserObjects"
        sites.append(Site(folder, user_objects or components, data / "packages" / version, environment))
    return sites
