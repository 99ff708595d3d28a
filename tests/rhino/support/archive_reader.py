"""Reads Grasshopper archives back, ours and real ones."""

import io
import struct
import uuid
import zlib

from compas_spandrel.rhino.build import archive
from compas_spandrel.rhino.build.archive import Chunk, Typed

LAYOUTS = {**archive.LAYOUTS, 4: "q", 32: "2i", 34: "4i", 50: "2d", 51: "3d", 60: "2d", 61: "4d", 70: "6d", 72: "9d"}


def inflate(data):
    return zlib.decompress(data, wbits=-15)


def read(data):
    """Return the root chunk of a file, with every item as a `Typed`."""
    stream = io.BytesIO(inflate(data))
    root = _chunk(stream)
    assert not stream.read()
    return root


def value(chunk, name):
    return chunk.items[name].value


def children(chunk, name):
    return [child for child in chunk.chunks if child.name == name]


def child(chunk, *names):
    for name in names:
        [chunk] = children(chunk, name)
    return chunk


def schema(chunk, path=""):
    """Return each (path, type code) in a tree, whatever the indices."""
    path = f"{path}/{chunk.name}"
    found = {(f"{path}/{key if isinstance(key, str) else key[0]}", item.code) for key, item in chunk.items.items()}
    return found.union(*(schema(inner, path) for inner in chunk.chunks))


def _unpack(stream, layout):
    values = struct.unpack("<" + layout, stream.read(struct.calcsize("<" + layout)))
    return values if len(values) > 1 else values[0]


def _string(stream):
    length = shift = 0
    while True:
        byte = _unpack(stream, "B")
        length, shift = length | (byte & 0x7F) << shift, shift + 7
        if byte < 0x80:
            return stream.read(length).decode()


def _chunk(stream):
    name, (index, item_count, chunk_count), items = _string(stream), _unpack(stream, "3i"), {}
    for _ in range(item_count):
        key, (item_index, code) = _string(stream), _unpack(stream, "2i")
        if code == archive.STRING:
            payload = _string(stream)
        elif code == archive.GUID:
            payload = uuid.UUID(bytes_le=stream.read(16))
        elif code in (archive.BYTES, archive.BITMAP):
            payload = stream.read(_unpack(stream, "i"))
        else:
            payload = _unpack(stream, LAYOUTS[code])
        items[key if item_index == archive.NO_INDEX else (key, item_index)] = Typed(code, payload)
    return Chunk(name, items, [_chunk(stream) for _ in range(chunk_count)], index)
