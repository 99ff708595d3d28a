"""A package for Rhino's package manager. It carries Spandrel itself, which the components' scripts find there."""

from __future__ import annotations

import importlib.metadata
import zipfile
from pathlib import Path

from compas_spandrel import __version__
from compas_spandrel.rhino import icons
from compas_spandrel.rhino.build import files
from compas_spandrel.rhino.build.raster import png
from compas_spandrel.storage import replacing

_MANIFEST = f"""\
name: spandrel
version: {__version__}
authors:
  - The Spandrel developers
description: Sizes glass panes to ASTM E1300-09a as fast as a slider moves. Untested in Rhino.
keywords:
  - compas
  - facade
  - glass
icon: icon.png
"""


def write_yak(folder: Path) -> Path:
    licence = importlib.metadata.distribution("compas_spandrel").read_text("licenses/LICENSE") or ""
    members = {
        "manifest.yml": _MANIFEST.encode(),
        "icon.png": png(icons.PANELISE, 64),
        "misc/LICENSE": licence.encode(),
        **files.user_objects(),
        **{f"misc/{name}": data for name, data in files.examples_and_scripts().items()},
        **{f"python/compas_spandrel/{name}": data for name, data in files.package_files().items()},
    }
    path = folder / f"spandrel-{__version__}-rh8-any.yak"
    with replacing(path) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return path
