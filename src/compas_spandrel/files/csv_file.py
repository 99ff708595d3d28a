"""CSV as people save it, and as spreadsheets can safely open it."""

from __future__ import annotations

import csv
import io
import itertools
import math
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

import charset_normalizer

from compas_spandrel.arrays import Array
from compas_spandrel.errors import InputError
from compas_spandrel.files.table import Table, as_text, key_of
from compas_spandrel.storage import PathLike, replacing

MAX_BYTES = 256 * 2**20
MAX_COLUMNS = 1000
HEADER_SEARCH_ROWS = 50
SEPARATORS = ",;\t|"
ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252"]

# A spreadsheet would run these as formulas. A signed number, with or without a unit, is harmless.
_FORMULA = re.compile(r"\s*(?:[=@]|[-+](?![\d\s.,]*(?:[eE][-+]?\d+)? ?[a-zA-Z]{0,4}\Z))")
_DECIMAL_POINT = re.compile(r"-?\d+\.\d+")


def read_csv(path: PathLike, expected: Collection[str]) -> Table:
    """Read a table. The header is the row, and the separator the one, that gives the most expected names."""
    text = _read_text(path)
    separator, header_row = _find_header(path, text, expected)
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    rows, numbers, number = [], [], 0
    try:
        for number, cells in enumerate(reader, 1):
            if number >= header_row and "".join(cells).strip():
                rows.append(cells)
                numbers.append(number)
    except csv.Error as error:
        raise InputError(f"{path}, row {number + 1}: {error}; look for a stray quotation mark") from error
    headings, *rows = rows
    if not rows:
        raise InputError(f"{path} has no rows under its header")
    if max(len(headings), max(map(len, rows))) > MAX_COLUMNS:
        raise InputError(f"{path} has more than the limit of {MAX_COLUMNS:,} columns")
    width = len(headings)
    if reader.line_num > number:
        _refuse_swallowed_rows(path, rows, numbers[1:], separator, width)
    overfull = _overfull(rows, separator, width)
    transposed = itertools.zip_longest(headings, *rows, fillvalue="")
    filled = [column for column in transposed if any(column)]
    return Table(str(path), [column[0] for column in filled], [column[1:] for column in filled], numbers[1:], overfull)


def _refuse_swallowed_rows(
    path: PathLike, rows: list[list[str]], numbers: list[int], separator: str, width: int
) -> None:
    for number, cells in zip(numbers, rows):
        if any(cell.partition("\n")[2].count(separator) >= max(width - 1, 1) for cell in cells):
            raise InputError(f"{path}, row {number}: a quotation mark is not closed, so a cell holds the next rows")


def _overfull(rows: list[list[str]], separator: str, width: int) -> list[int]:
    """Return the rows with more cells than headings. Empty extras count too, if a decimal comma could be the cause."""
    long_rows = [row for row, cells in enumerate(rows) if len(cells) > width]
    if separator == "," and not (
        len(long_rows) == len(rows) and any(map(_DECIMAL_POINT.fullmatch, itertools.chain(*rows)))
    ):
        return long_rows
    return [row for row in long_rows if "".join(rows[row][width:]).strip()]


def write_csv(path: PathLike, headings: Sequence[str], columns: Sequence[Sequence[str] | Array]) -> None:
    """Write UTF-8 with commas. Text that would run as a formula gets a leading apostrophe."""
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(inert(headings))
        for start in range(0, len(columns[0]), 50_000):
            writer.writerows(zip(*(_cells(column[start : start + 50_000]) for column in columns)))


def _cells(column: Sequence[str] | Array) -> Sequence[str]:
    text = as_text(column, ".6g")
    return text if getattr(column, "dtype", object) == "float64" else inert(text)


def inert(cells: Sequence[str]) -> Sequence[str]:
    formulas = set(filter(_FORMULA.match, set(cells)))
    return ["'" + cell if cell in formulas else cell for cell in cells] if formulas else cells


def _read_text(path: PathLike) -> str:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    if len(data) > MAX_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_BYTES >> 20} MiB")
    readings = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    # By our order, not the library's score: on a few names among numbers, that takes good UTF-8 for Windows-1252.
    decoded = min(readings, key=lambda reading: ENCODINGS.index(reading.encoding), default=None)
    if decoded is None:
        raise InputError(f"{path} is not text in UTF-8, UTF-16 or Windows-1252: save it as CSV UTF-8")
    return str(decoded)


def _find_header(path: PathLike, text: str, expected: Collection[str]) -> tuple[str, int]:
    best, most = None, 0
    for separator in SEPARATORS:
        reader = csv.reader(io.StringIO(text[:200_000], newline=None), delimiter=separator, skipinitialspace=True)
        with suppress(csv.Error):
            for number, cells in enumerate(itertools.islice(reader, HEADER_SEARCH_ROWS), 1):
                found = len({key_of(cell) for cell in cells if cell[:200].strip("0123456789.-")} & set(expected))
                if found > most:
                    best, most = (separator, number), found
    if best is None:
        raise InputError(f"{path} has no header row with columns such as {', '.join(list(expected)[:3])}")
    return best
