"""Holds what was read until a check asks for it."""

import zlib
from collections.abc import Iterator

import msgspec

_BLOCK_BYTES = 2**20
_unpack = msgspec.msgpack.Decoder(list[tuple[str, bytes]]).decode


class CompressedObjects:
    """The origin and JSON of many objects, compressed.

    A pipe cannot be read twice, and a temporary file would put Secrets on disk.
    """

    def __init__(self) -> None:
        self._blocks: list[bytes] = []
        self._loose: list[tuple[str, bytes]] = []
        self._loose_bytes = 0
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[tuple[str, bytes]]:
        for block in self._blocks:
            yield from _unpack(zlib.decompress(block))
        yield from self._loose

    def append(self, origin: str, raw: bytes) -> None:
        self._loose.append((origin, raw))
        self._loose_bytes += len(origin) + len(raw)
        self._count += 1
        if self._loose_bytes >= _BLOCK_BYTES:
            self._blocks.append(zlib.compress(msgspec.msgpack.encode(self._loose), level=1))
            self._loose, self._loose_bytes = [], 0
