"""Read Universal Binary JSON (ubjson.org), in the form that XGBoost writes and no other.

XGBoost reads the same bytes afterwards. Anything that two readers might take differently is therefore refused.
"""

import struct
from typing import Any

import numpy as np

from litho_core.learn.classifiers.checks import require

# Each type's marker, and its big-endian format for struct and NumPy.
_NUMBERS = {b"i": ">b", b"U": ">B", b"I": ">h", b"l": ">i", b"L": ">q", b"d": ">f"}
_DEEPEST = 12


def read(raw: bytes) -> Any:
    """Objects become dicts, typed arrays NumPy arrays, and other arrays lists. Damage raises ValueError."""
    reader = _Reader(raw)
    document = reader.value(depth=0)
    require(reader.position == len(raw), "bytes follow the end of the UBJSON")
    return document


class _Reader:
    def __init__(self, raw: bytes) -> None:
        self.raw = raw
        self.position = 0

    def value(self, depth: int) -> Any:
        require(depth <= _DEEPEST, "the UBJSON is nested too deeply")
        marker = self._take(1)
        if marker == b"{":
            return self._object(depth)
        if marker == b"[":
            return self._array(depth)
        if marker == b"S":
            return self._text()
        return self._number(marker)

    def _object(self, depth: int) -> dict[str, Any]:
        members = {}
        while not self._skip(b"}"):
            name = self._text()
            require(name not in members, "the UBJSON repeats a name")
            members[name] = self.value(depth + 1)
        return members

    def _array(self, depth: int) -> list[Any] | np.ndarray:
        if not self._skip(b"$"):
            return [self.value(depth + 1) for _ in range(self._count())]
        stored = np.dtype(_format_of(self._take(1)))
        values = np.frombuffer(self._take(self._count() * stored.itemsize), stored)
        return values.astype(stored.name)

    def _text(self) -> str:
        return self._take(self._length()).decode()

    def _number(self, marker: bytes) -> Any:
        layout = _format_of(marker)
        return struct.unpack(layout, self._take(struct.calcsize(layout)))[0]

    def _count(self) -> int:
        require(self._skip(b"#"), "an array in the UBJSON has no count")
        return self._length()

    def _length(self) -> int:
        require(self._skip(b"L"), "a length in the UBJSON is not 64-bit")
        length = int.from_bytes(self._take(8), "big")
        require(length <= len(self.raw), "a length in the UBJSON is out of range")
        return length

    def _skip(self, marker: bytes) -> bool:
        """Pass over the marker if it comes next, and say whether it did."""
        found = self.raw.startswith(marker, self.position)
        if found:
            self.position += len(marker)
        return found

    def _take(self, count: int) -> bytes:
        taken = self.raw[self.position : self.position + count]
        require(len(taken) == count, "the UBJSON ends early")
        self.position += count
        return taken


def _format_of(marker: bytes) -> str:
    require(marker in _NUMBERS, "an unknown type in the UBJSON")
    return _NUMBERS[marker]
