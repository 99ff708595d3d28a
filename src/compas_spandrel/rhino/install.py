"""Put Spandrel into a Rhino, and take it out. It needs no symbolic links and no administrator."""

from __future__ import annotations

import importlib.metadata
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from compas_spandrel.errors import InputError
from compas_spandrel.rhino.build import files
from compas_spandrel.rhino.declaration import TAB
from compas_spandrel.rhino.sites import Site
from compas_spandrel.storage import write_file

PACKAGE = "compas_spandrel"
REQUIREMENTS = {"numpy": "numpy>=1.24", "scipy": "scipy>=1.10", "compas": "compas>=2"}
OUR_USER_OBJECTS = f"{TAB}_*.ghuser"


def pip_command(site: Site) -> list[str] | None:
    """Return the command that adds the missing dependencies, if any are. Other plugins' versions stay as they are."""
    found = importlib.metadata.distributions(path=[str(site.environment)])
    versions = {package.metadata["Name"].lower(): package.version for package in found if package.metadata["Name"]}
    if set(REQUIREMENTS) <= set(versions):
        return None
    wanted = [f"{name}=={versions[name]}" if name in versions else needed for name, needed in REQUIREMENTS.items()]
    return [
        str(site.python),
        "-m",
        "pip",
        "install",
        "--target",
        str(site.environment),
        "--no-warn-script-location",
        *wanted,
    ]


def install_dependencies(site: Site) -> None:
    if command := pip_command(site):
        with _explained():
            done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        if done.returncode:
            last = " ".join(done.stderr.splitlines()[-3:])
            raise InputError(f"Rhino's pip failed. Close Rhino, check the connection, and try again. It said: {last}")


def install_files(environment: Path, user_objects: Path) -> Path:
    """Copy the package and the components, and return the folder with the examples and scripts."""
    folder, components = user_objects / TAB, files.user_objects()
    with _explained():
        _replace_package(environment)
        for old in folder.glob(OUR_USER_OBJECTS):
            if old.name not in components:
                old.unlink()
        for name, data in components.items():
            write_file(folder / name, data)
        for name, data in files.examples_and_scripts().items():
            if not (folder / name).exists():  # The user may have saved work in it, and an older one still runs.
                write_file(folder / name, data)
    return folder


def installed_paths(environment: Path, user_objects: Path) -> list[Path]:
    """Return what `uninstall` removes. Changed examples and the shared dependencies are not among it."""
    folder = user_objects / TAB
    examples = ((folder / name, data) for name, data in files.examples_and_scripts().items())
    unchanged = [path for path, data in examples if path.is_file() and path.read_bytes() == data]
    paths = [environment / PACKAGE, *sorted(environment.glob(f"{PACKAGE}-*.dist-info")), *folder.glob(OUR_USER_OBJECTS)]
    return [path for path in [*paths, *unchanged] if path.exists()]


def uninstall(environment: Path, user_objects: Path) -> None:
    with _explained():
        for path in installed_paths(environment, user_objects):
            _remove(path)
        for folder in (user_objects / TAB / "examples", user_objects / TAB / "scripts", user_objects / TAB):
            if folder.is_dir() and not any(folder.iterdir()):
                folder.rmdir()


def _replace_package(environment: Path) -> None:
    """The new copy is whole before the old one goes, and no old module is left in it."""
    target, new, old = (environment / name for name in (PACKAGE, f".{PACKAGE}.new", f".{PACKAGE}.old"))
    _remove(new)
    _remove(old)
    for name, data in files.package_files().items():
        write_file(new / name, data)
    if target.exists():
        target.rename(old)
    new.rename(target)
    _remove(old)


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{error}. Close Rhino, check that the folder can be written to, and try again.") from error
