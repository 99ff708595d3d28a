"""Solved runs, stored as Parquet with their description in the file's metadata."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.errors import InputError
from compas_spandrel.problem import Variable
from compas_spandrel.storage import PathLike, replacing, require_format

FORMAT = 1
FAILURE = "failure"
_METADATA_KEY = b"spandrel"


@dataclass(frozen=True)
class Dataset:
    problem: str
    inputs: tuple[Variable, ...]
    outputs: dict[str, str]
    x: Array
    """[run, input]"""
    y: Array
    """[run, output]; NaN where the run failed."""
    failures: list[str]
    """Why each run failed, or an empty string."""
    provenance: dict[str, Any]

    @classmethod
    def joined(cls, parts: Sequence[Dataset]) -> Dataset:
        x, y = np.vstack([part.x for part in parts]), np.vstack([part.y for part in parts])
        return replace(parts[0], x=x, y=y, failures=[reason for part in parts for reason in part.failures])

    def columns(self) -> dict[str, Any]:
        inputs = {v.name: v.written(values) if v.choices else values for v, values in zip(self.inputs, self.x.T)}
        return {**inputs, **dict(zip(self.outputs, self.y.T)), FAILURE: self.failures}

    def save(self, path: PathLike) -> None:
        self.save_parts(path, [self])

    def save_parts(self, path: PathLike, parts: Iterable[Dataset]) -> None:
        """Write these runs under this dataset's description, holding one part at a time."""
        import pyarrow as pa
        import pyarrow.parquet as pq

        header = {
            "format": FORMAT,
            "problem": self.problem,
            "inputs": [asdict(variable) for variable in self.inputs],
            "outputs": self.outputs,
            "provenance": self.provenance,
        }
        texts = {FAILURE, *(variable.name for variable in self.inputs if variable.choices)}
        names = [*(variable.name for variable in self.inputs), *self.outputs, FAILURE]
        fields = [(name, pa.string() if name in texts else pa.float64()) for name in names]
        schema = pa.schema(fields, {_METADATA_KEY: json.dumps(header)})
        with replacing(path) as scratch, pq.ParquetWriter(scratch, schema) as writer:
            for part in parts:
                writer.write_table(pa.table(part.columns(), schema=schema))

    @classmethod
    def load(cls, path: PathLike) -> Dataset:
        with _reading(path) as (file, header):
            table = file.read()
            inputs = tuple(Variable(**variable) for variable in header["inputs"])
            x = [
                list(map(list(v.choices).index, table[v.name].to_pylist())) if v.choices else table[v.name].to_numpy()
                for v in inputs
            ]
            return cls(
                problem=header["problem"],
                inputs=inputs,
                outputs=header["outputs"],
                x=np.column_stack(x).astype(float),
                y=np.column_stack([table[name].to_numpy() for name in header["outputs"]]),
                failures=table[FAILURE].to_pylist(),
                provenance=header["provenance"],
            )


def read_provenance(path: PathLike) -> dict[str, Any]:
    with _reading(path) as (_, header):
        return dict(header["provenance"])


def read_failures(path: PathLike) -> tuple[int, dict[str, int]]:
    """Return the number of runs, and how many failed for each reason, without loading them."""
    with _reading(path) as (file, _):
        reasons: Counter[str] = Counter()
        for batch in file.iter_batches(columns=[FAILURE]):
            reasons.update(filter(None, batch[FAILURE].to_pylist()))
        return file.metadata.num_rows, dict(reasons.most_common())


@contextmanager
def _reading(path: PathLike) -> Iterator[tuple[Any, dict[str, Any]]]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        with pq.ParquetFile(path) as file:
            header = json.loads(file.schema_arrow.metadata[_METADATA_KEY])
            require_format(path, header["format"], FORMAT)
            yield file, header
    except InputError:
        raise
    except (OSError, pa.ArrowException, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path} is not a readable Spandrel dataset: {error}") from error
