"""What every stored format shares: whole-or-nothing writes, and a version."""

from __future__ import annotations

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Union

from compas_spandrel.errors import InputError

PathLike = Union[str, "os.PathLike[str]"]


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` only if the block ends well."""
    target = Path(path).resolve()
    scratch = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        yield scratch
        scratch.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        if scratch.exists():
            scratch.unlink()


def write_file(path: Path, data: bytes) -> None:
    """Write a file whole, making its folder if need be."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as scratch:
        scratch.write_bytes(data)


def require_format(path: PathLike, found: object, supported: int) -> None:
    if found not in range(1, supported + 1):
        raise InputError(f"{path} has format {found!r}, and this Spandrel reads up to {supported}: update Spandrel")
