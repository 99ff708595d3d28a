"""A sweep's finished tasks, kept beside its output until all are in. Each is a whole dataset of its own rows."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from compas_spandrel.dataset import Dataset, read_provenance
from compas_spandrel.errors import InputError

_NAME = re.compile(r"(\d+)-(\d+)\.parquet")
# The study is compared key by key, and the others do not change what a finished run means.
_FREE = ("study", "timeout_s", "versions")
_GROUP_ROWS = 100_000


class Shards:
    def __init__(self, output: Path) -> None:
        self.output, self.folder = output, output.with_name(output.name + ".shards")

    def require_same_study(self, provenance: dict[str, Any]) -> None:
        for path in [self.output] * self.output.exists() + [path for _, _, path in self._listed()[:1]]:
            stored = read_provenance(path)
            old, new = ({**found, **found.get("study", {})} for found in (stored, provenance))
            if changed := [key for key in {**old, **new} if old.get(key) != new.get(key) and key not in _FREE]:
                holder = self.output if path == self.output else self.folder
                raise InputError(
                    f"{holder} holds another study: {', '.join(changed)} changed. It is left as it is. "
                    "Restore the study, or choose another output"
                )

    def gaps(self, start: int, end: int) -> list[tuple[int, int]]:
        """Return the ranges of these rows that are not yet solved."""
        found = []
        for first, last, _ in self._listed():
            found.append((start, min(first, end)))
            start = max(start, last)
        return [(first, last) for first, last in [*found, (start, end)] if first < last]

    def add(self, start: int, part: Dataset) -> None:
        try:
            self.folder.mkdir(exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot write {self.folder}: {error.strerror}") from error
        part.save(self.folder / f"{start}-{start + len(part.x)}.parquet")

    def parts(self, end: int) -> Iterator[Dataset]:
        """Yield the rows before `end` in order, each once, even if two sweeps at a time have solved it."""
        done, group = 0, []
        for first, last, path in self._listed():
            if done < min(last, end):
                part, rows = Dataset.load(path), slice(done - first, end - first)
                if first > done or len(part.x) != last - first:
                    raise InputError(f"{path} does not fit the other shards: delete it, and sweep again")
                group.append(replace(part, x=part.x[rows], y=part.y[rows], failures=part.failures[rows]))
                done = min(last, end)
                if sum(len(part.x) for part in group) >= _GROUP_ROWS:
                    yield Dataset.joined(group)
                    group = []
        if done < end:
            raise InputError(f"{self.folder} has lost rows: sweep again to fill them in")
        if group:
            yield Dataset.joined(group)

    def remove(self) -> None:
        if self.folder.is_dir():
            for path in [path for _, _, path in self._listed()] + list(self.folder.glob(".*.part")):
                path.unlink()
            if not any(self.folder.iterdir()):
                self.folder.rmdir()

    def _listed(self) -> list[tuple[int, int, Path]]:
        names = ((_NAME.fullmatch(path.name), path) for path in self.folder.glob("*.parquet"))
        return sorted((int(match[1]), int(match[2]), path) for match, path in names if match)
