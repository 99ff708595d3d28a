"""The model file: an .npz of plain arrays, one of which is a JSON header."""

from __future__ import annotations

import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np

from compas_spandrel.arrays import Array
from compas_spandrel.errors import InputError
from compas_spandrel.storage import PathLike, replacing, require_format

FORMAT = 1
MAX_UNPACKED_BYTES = 2**30
_DAMAGE = (
    OSError,
    EOFError,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    RuntimeError,
    MemoryError,
    zipfile.BadZipFile,
    zlib.error,
)


def save(path: PathLike, kind: str, header: Mapping[str, Any], arrays: Mapping[str, Any]) -> None:
    text = json.dumps({"format": FORMAT, "kind": kind, **header})
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez_compressed(file, header=np.frombuffer(text.encode(), np.uint8), **arrays)


@contextmanager
def reading(path: PathLike, kind: str) -> Iterator[tuple[dict[str, Any], dict[str, Array]]]:
    """Yield a file's header and arrays. Whatever goes wrong in making a model of them names the file."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(f"{path} unpacks to more than the limit of 1 GiB")
        with np.load(path, allow_pickle=False) as file:
            arrays = dict(file)
        header = json.loads(arrays.pop("header").tobytes())
        require_format(path, header["format"], FORMAT)
        if header["kind"] != kind:
            raise InputError(f"{path} holds a model of kind {header['kind']!r}, not {kind!r}")
        yield header, arrays
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(f"{path} is not a readable Spandrel model: {error}") from error
