"""What the evaluators share: values that may be unknown in part, errors, and a limit on cost."""

import re
from typing import Any

import msgspec

from kube_blindspot.cluster.digests import is_digest
from kube_blindspot.cluster.fields import PRESENCE, UNKNOWN, Path, Selection
from kube_blindspot.model.results import UndecidedError

MAX_SOURCE = 2**15
HOLE = "\0"
"""In the outline of a text: a part that is computed."""
_PER_EVALUATION = 500_000
_NOT_A_VALUE = re.compile(re.escape(UNKNOWN.encode()) + rb"|hashed:[0-9a-f]{32}")
_encode = msgspec.msgpack.Encoder(enc_hook=repr).encode


class EvaluationError(Exception):
    """The expression fails, as it would in the system that owns it."""


class CompileError(UndecidedError):
    """The text is no expression that we can run."""


class TooCostlyError(UndecidedError):
    def __init__(self) -> None:
        super().__init__("evaluating it costs more than the exporter allows")


class Budget:
    """Work that may still be done. A unit is about one byte handled; a call counts for dozens.

    It counts work and not time, so that the same objects always give the same verdict.
    """

    __slots__ = ("_left", "_within")

    def __init__(self, units: int = _PER_EVALUATION, within: "Budget | None" = None) -> None:
        self._left, self._within = units, within

    @staticmethod
    def for_objects(count: int) -> "Budget":
        """For one step of a check. One object may be costly, but not all of them."""
        return Budget(2 * _PER_EVALUATION + 30_000 * count)

    def for_one(self) -> "Budget":
        return Budget(within=self)

    def spend(self, units: int) -> None:
        self._left -= units
        if self._within is not None:
            self._within.spend(units)
        if self._left < 0:
            raise TooCostlyError

    def handle(self, value: Any) -> bytes:
        """Spends the size of a value."""
        try:
            encoded = _encode(value)
        except (OverflowError, RecursionError, UnicodeError):
            raise UndecidedError("it meets a value that is too large or too deep") from None
        self.spend(20 + len(encoded))
        return encoded

    def known(self, value: Any) -> Any:
        """The value, for computing with. Raises UndecidedError if any part of it is unknown."""
        if _NOT_A_VALUE.search(self.handle(value)):
            raise not_kept()
        return value


def not_kept(path: Path = ()) -> UndecidedError:
    return UndecidedError(f"it reads {'.'.join(path) or 'a value'}, which the exporter cannot know")


def is_unknown(value: Any) -> bool:
    return isinstance(value, str) and (value == UNKNOWN or is_digest(value))


def cut(value: Any, wanted: Selection, path: Path = ()) -> Any:
    """The wanted part of a value, without null fields. Raises UndecidedError if it is unknown."""
    if isinstance(value, dict):
        if UNKNOWN in value and (wanted.others or not wanted.named.keys() <= value.keys()):
            raise not_kept((*path, *sorted(wanted.named.keys() - value.keys())[:1]))
        return {
            key: cut(item, below, (*path, key))
            for key in (value if wanted.others else wanted.named)
            if (item := value.get(key)) is not None and (below := wanted.below(key))
        }
    if isinstance(value, list):
        return [cut(element, wanted.element, path) for element in value]
    if is_unknown(value) and wanted != PRESENCE:
        raise not_kept(path)
    return value


def narrowed(value: Any, wanted: Selection) -> Any:
    """Like `cut`, but what is unknown stays marked."""
    if isinstance(value, list):
        return [narrowed(element, wanted.element) for element in value]
    if not isinstance(value, dict):
        return value
    below = {key: wanted.below(key) or (PRESENCE if key == UNKNOWN else None) for key in value}
    return {key: narrowed(value[key], each) for key, each in below.items() if each}


def replaced(text: str, old: str, new: str, most: int = -1) -> str:
    """`str.replace`, which could otherwise make a huge text from small ones."""
    if text.count(old) * len(new) > _PER_EVALUATION:
        raise TooCostlyError
    return text.replace(old, new, most)
