#! python 3
# r: compas
"""Install Spandrel with no terminal: open this file in Rhino 8's ScriptEditor, and press Run.

Leave it in the folder that it came in. The line above has Rhino fetch compas, NumPy and SciPy first.
"""

import importlib
import sys
from pathlib import Path

import Rhino

SOURCE = Path(__file__).resolve().parent / "src"


def forget_spandrel() -> None:
    """All of Rhino's scripts share one interpreter, and another version may be loaded in it."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "compas_spandrel"]:
        del sys.modules[name]


if (SOURCE / "compas_spandrel").is_dir():
    forget_spandrel()
    sys.path.insert(0, str(SOURCE))
    try:
        import compas_spandrel  # noqa: F401

        # Its modules now load from the source, and the next import of it will find the installed copy.
        sys.path.remove(str(SOURCE))
        from compas_spandrel.rhino.host.setup import install_here

        if install_here():
            forget_spandrel()
            importlib.invalidate_caches()
            from compas_spandrel.rhino.host.setup import report

            report()
    except ImportError as error:
        Rhino.RhinoApp.WriteLine(f"Spandrel: {error}. Check the internet connection, restart Rhino, and try again.")
    finally:
        forget_spandrel()
else:
    Rhino.RhinoApp.WriteLine(f"Spandrel: {SOURCE} is missing. Unzip the whole download, and run this file from there.")
