"""What every command that takes a table shares: its arguments, its output and its exit status."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

import click
import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.cli.console import EXIT_FAILS, EXIT_INVALID, print_assumptions, print_table, printable
from compas_spandrel.errors import InputError
from compas_spandrel.files.csv_file import write_csv
from compas_spandrel.files.table import Table, as_text, key_of, merge

WRITERS = {".csv": write_csv}
LISTED_FAULTS = 10

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, path_type=Path)

output_option = click.option(
    "-o", "--output", "outputs", multiple=True, type=NEW_FILE, help="Write a .csv instead of printing. May be repeated."
)


def require_writable(output: Path, suffixes: Sequence[str], *sources: Path) -> None:
    """Find what would stop the output before the work, not after it."""
    if output.suffix.lower() not in suffixes:
        raise InputError(f"cannot write {output}: its extension must be {' or '.join(suffixes)}")
    if not output.resolve().parent.is_dir():
        raise InputError(f"cannot write {output}: there is no such folder")
    if output.exists() and any(output.samefile(source) for source in sources):
        raise InputError(f"cannot write {output}: it is the input")


def deliver(
    table: Table,
    used: Collection[str],
    results: Mapping[str, Array],
    outputs: Sequence[Path],
    shown: Mapping[str, str],
    assumptions: Sequence[str],
    summary: Sequence[str] = (),
) -> None:
    """Write or print the results, sum them up and exit. `shown` gives each printed column's number format."""
    for output in outputs:
        WRITERS[output.suffix.lower()](output, *merge(table, results))
    if not outputs:
        available: dict[str, Sequence[str] | Array] = {**dict(zip(table.keys, table.cells)), **results}
        print_table({name: as_text(available[name], pattern) for name, pattern in shown.items() if name in available})
    unused = [heading or "(no heading)" for heading in table.without({*used, *map(key_of, results)}).headings]
    print_assumptions([*assumptions, *[f"Columns not used: {', '.join(unused)}."] * bool(unused)])

    counts = Counter(results["status"].tolist())
    rows = len(table.row_numbers)
    click.echo(
        f"{rows:,} row{'s' * (rows != 1)}: " + ", ".join(f"{counts[s]:,} {s}" for s in ("pass", "fail", "invalid"))
    )
    for line in summary:
        click.echo(line)
    if outputs:
        for row in np.flatnonzero(results["status"] == "invalid")[:LISTED_FAULTS]:
            click.echo(printable(results["message"][row]), err=True)
        click.echo(printable(f"Wrote {', '.join(map(str, outputs))}"))
    click.get_current_context().exit(EXIT_INVALID if counts["invalid"] else EXIT_FAILS if counts["fail"] else 0)
