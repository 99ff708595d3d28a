"""Solved runs, stored as Parquet with their description in the file's metadata."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.errors import InputError
from compas_spandrel.problem import Variable
from compas_spandrel.storage import PathLike, replacing, require_format

FORMAT = 1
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

    def save(self, path: PathLike) -> None:
        import pyarrow as pa
        import pyarrow.parquet as pq

        header = {
            "format": FORMAT,
            "problem": self.problem,
            "inputs": [asdict(variable) for variable in self.inputs],
            "outputs": self.outputs,
            "provenance": self.provenance,
        }
        names = [*(variable.name for variable in self.inputs), *self.outputs, "failure"]
        table = pa.table([*self.x.T, *self.y.T, self.failures], names=names)
        with replacing(path) as scratch:
            pq.write_table(table.replace_schema_metadata({_METADATA_KEY: json.dumps(header)}), scratch)

    @classmethod
    def load(cls, path: PathLike) -> Dataset:
        import pyarrow as pa
        import pyarrow.parquet as pq

        try:
            with pq.ParquetFile(path) as file:
                table = file.read()
            header = json.loads(table.schema.metadata[_METADATA_KEY])
            require_format(path, header["format"], FORMAT)
            inputs = tuple(Variable(**variable) for variable in header["inputs"])
            return cls(
                problem=header["problem"],
                inputs=inputs,
                outputs=header["outputs"],
                x=np.column_stack([table[variable.name].to_numpy() for variable in inputs]),
                y=np.column_stack([table[name].to_numpy() for name in header["outputs"]]),
                failures=table["failure"].to_pylist(),
                provenance=header["provenance"],
            )
        except (OSError, pa.ArrowException, KeyError, TypeError, json.JSONDecodeError) as error:
            raise InputError(f"{path} is not a readable Spandrel dataset: {error}") from error
