"""The catalogue that a socket or a prompt names."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Callable

from compas_spandrel.errors import InputError
from compas_spandrel.glass.catalogue import GLAZINGS, Catalogue, catalogue_of
from compas_spandrel.glass.rules import Rules
from compas_spandrel.units import plain

_LONGEST_NAME = 256


def catalogue_for(rules: Rules, items: Sequence[Any], resolve: Callable[[str], Path], **options: Any) -> Catalogue:
    """The items are make-ups, or else one name or file. `resolve` finds a file."""
    glazing: Any = ["" if item is None else str(item) for item in items]
    if len(glazing) == 1:
        [text] = glazing
        if plain(text) not in GLAZINGS and len(text) < _LONGEST_NAME and resolve(text).is_file():
            glazing = resolve(text)
        elif not re.search(r"\d", text) or text.lower().endswith(".csv"):
            glazing = text
    try:
        return catalogue_of(rules, glazing, **options)
    except ImportError as error:  # Sizing must start without it, so its script does not ask Rhino for it.
        raise InputError(
            f"glazing: a file needs {error.name}. Run a Python script in Rhino with the line "
            f"'# r: {error.name}' once, or give the make-ups as a list."
        ) from error
