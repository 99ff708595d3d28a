"""Bring ghuser/ and docs/components.md up to date. Run it in the root of a clone."""

from pathlib import Path

from compas_spandrel.rhino.build.files import repository_files, stale_files
from compas_spandrel.storage import write_file

if not Path("src/compas_spandrel").is_dir():
    raise SystemExit("Run this in the root of a Spandrel clone.")
built = repository_files()
for name in stale_files(Path()):
    if name in built:
        write_file(Path(name), built[name])
    else:
        Path(name).unlink()
    print(name)
