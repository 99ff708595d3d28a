"""Grasshopper's binary archive: a tree of named chunks and typed items, raw-deflated."""

from __future__ import annotations

import struct
import uuid
import zlib
from dataclasses import dataclass, field
from typing import Any, NamedTuple

BOOL, INT, SINGLE, DOUBLE, DATE, GUID, STRING, BYTES = 1, 3, 5, 6, 8, 9, 10, 20
POINT, POINT_F, RECTANGLE_F, COLOUR, BITMAP, VERSION = 30, 31, 35, 36, 37, 80

LAYOUTS = {
    **{BOOL: "?", INT: "i", SINGLE: "f", DOUBLE: "d", DATE: "q", COLOUR: "I"},
    **{POINT: "2i", POINT_F: "2f", RECTANGLE_F: "4f", VERSION: "3i"},
}
NO_INDEX = -1

_NATIVE = {bool: BOOL, int: INT, float: DOUBLE, uuid.UUID: GUID, str: STRING, bytes: BYTES}
_NAMESPACE = uuid.uuid5(uuid.NAMESPACE_OID, "compas_spandrel")


class Typed(NamedTuple):
    """A value whose type code is not that of its Python type."""

    code: int
    value: Any


@dataclass
class Chunk:
    name: str
    items: dict[Any, Any] = field(default_factory=dict)
    """By name, or by (name, index) where the name repeats."""
    chunks: list[Chunk] = field(default_factory=list)
    index: int = NO_INDEX

    def encode(self) -> bytes:
        items = sorted((key if isinstance(key, tuple) else (key, NO_INDEX), value) for key, value in self.items.items())
        parts = [_string(self.name), struct.pack("<3i", self.index, len(items), len(self.chunks))]
        for (name, index), value in items:
            typed = value if isinstance(value, Typed) else Typed(_NATIVE[type(value)], value)
            parts += [_string(name), struct.pack("<2i", index, typed.code), _payload(*typed)]
        return b"".join(parts + [chunk.encode() for chunk in self.chunks])

    def deflate(self) -> bytes:
        return stored_deflate(self.encode())


def stored_deflate(data: bytes) -> bytes:
    """Return a raw deflate stream without compression, so that every zlib builds the same bytes."""
    blocks = [data[start : start + 0xFFFF] for start in range(0, len(data), 0xFFFF)]
    return b"".join(
        struct.pack("<?2H", number == len(blocks), len(block), len(block) ^ 0xFFFF) + block
        for number, block in enumerate(blocks, 1)
    )


def stored_zlib(data: bytes) -> bytes:
    return b"\x78\x01" + stored_deflate(data) + struct.pack(">I", zlib.adler32(data))


def stable_guid(*names: object) -> uuid.UUID:
    return uuid.uuid5(_NAMESPACE, "/".join(map(str, names)))


def _payload(code: int, value: Any) -> bytes:
    if code == STRING:
        return _string(value)
    if code == GUID:
        return bytes(value.bytes_le)
    if code in (BYTES, BITMAP):
        return struct.pack("<i", len(value)) + bytes(value)
    return struct.pack("<" + LAYOUTS[code], *(value if isinstance(value, tuple) else [value]))


def _string(text: str) -> bytes:
    data = text.encode()
    length, prefix = len(data), bytearray()
    while length > 0x7F:
        prefix.append(length & 0x7F | 0x80)
        length >>= 7
    return bytes([*prefix, length]) + data
