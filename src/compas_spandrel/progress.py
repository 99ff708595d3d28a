"""How long work reports that it is getting on."""

from typing import Callable

Progress = Callable[[int], None]
"""Called with the number of rows finished since the last call."""


def silent(rows: int) -> None:
    """Report to nobody."""
