"""One self-contained HTML file. All text is escaped, and nothing is fetched."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Union

from compas_spandrel import __version__
from compas_spandrel.storage import PathLike, replacing


class Table(NamedTuple):
    headings: Sequence[str]
    """With none, the first cell of each row is its heading."""
    rows: Sequence[Sequence[str]]

    def columns(self) -> dict[str, Sequence[str]]:
        """Return the columns that have anything in them."""
        return {heading: cells for heading, cells in zip(self.headings, zip(*self.rows)) if any(cells)}


class Picture(NamedTuple):
    png_base64: str
    caption: str


Block = Union[str, Table, Picture]


class Section(NamedTuple):
    title: str
    blocks: Sequence[Block]


def write_report(path: PathLike, title: str, sections: Sequence[Section]) -> None:
    import jinja2

    source = Path(__file__).with_name("frame.html").read_text(encoding="utf-8")
    template = jinja2.Template(source, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    with replacing(path) as scratch:
        scratch.write_text(template.render(title=title, sections=sections, version=__version__), encoding="utf-8")
