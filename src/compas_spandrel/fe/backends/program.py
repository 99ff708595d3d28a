"""Find and run an outside solver, with no shell."""

from __future__ import annotations

import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from compas_spandrel.errors import InputError


def find_program(name: str, variable: str, remedy: str) -> str:
    found = shutil.which(os.environ.get(variable) or name)
    if found is None:
        wanted = os.environ.get(variable) or name
        raise InputError(f"the program {wanted} is not found. {remedy}, or set {variable} to its path")
    return str(Path(found).absolute())


def run_program(command: Sequence[str], folder: str | None = None) -> subprocess.CompletedProcess[str]:
    """Return the finished process, with both of its streams in `stdout`."""
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.run(command, cwd=folder, text=True, errors="replace", check=False, **streams)  # type: ignore[call-overload]
