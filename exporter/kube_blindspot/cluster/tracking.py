"""Maps that remember who read what, so that a change reaches exactly its readers."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from enum import StrEnum
from typing import Generic, Protocol, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")
H = TypeVar("H", bound=Hashable)

_FEW = 16

Index = Callable[[V], Iterable[H]]
"""Gives the values under which an entry is found. Use a module-level function."""

Alike = Callable[[V, V], bool]
"""Whether two versions of an entry are the same to a reader. Use a module-level function."""


class Aspect(StrEnum):
    """Topics that no key can equal."""

    MEMBERS = "\0members"
    CONTENTS = "\0contents"
    STATE = "\0state"


Read = tuple["Source", Hashable]


class Reader(Protocol):
    def invalidate(self) -> None: ...


class Tracker:
    """Collects the reads of whoever is running now. Judging never awaits, so that is one."""

    reads: set[Read] | None = None


class Source:
    """Something that can be read by topic."""

    __slots__ = ("_readers", "_tracker")

    def __init__(self, tracker: Tracker) -> None:
        self._tracker = tracker
        # Most topics have a reader or two, and a set takes four times the room of such a tuple.
        self._readers: dict[Hashable, tuple[Reader, ...] | set[Reader]] = {}

    @property
    def has_readers(self) -> bool:
        return bool(self._readers)

    def note_read(self, topic: Hashable) -> None:
        if (reads := self._tracker.reads) is not None:
            reads.add((self, topic))

    def subscribe(self, topic: Hashable, reader: Reader) -> None:
        readers = self._readers.get(topic, ())
        if isinstance(readers, set):
            readers.add(reader)
        else:
            self._readers[topic] = (*readers, reader) if len(readers) < _FEW else {*readers, reader}

    def unsubscribe(self, topic: Hashable, reader: Reader) -> None:
        readers = self._readers[topic]
        if isinstance(readers, set):
            readers.remove(reader)
        else:
            readers = self._readers[topic] = tuple(r for r in readers if r is not reader)
        if not readers:
            del self._readers[topic]

    def notify(self, topic: Hashable) -> None:
        for reader in self._readers.get(topic, ()):
            reader.invalidate()


class TrackedMap(Source, Generic[K, V]):
    """Iteration order differs between `serve` and `check`: sort what reaches an output."""

    def __init__(self, tracker: Tracker) -> None:
        super().__init__(tracker)
        self._entries: dict[K, V] = {}
        self._indexes: dict[Index[V, Hashable], dict[Hashable, dict[K, V]]] = {}
        self._filters: set[tuple[Index[V, Hashable], Alike[V]]] = set()

    def get(self, key: K) -> V | None:
        self.note_read(key)
        return self._entries.get(key)

    def keys(self) -> Iterable[K]:
        """Depends on additions and removals only."""
        self.note_read(Aspect.MEMBERS)
        return self._entries.keys()

    def __len__(self) -> int:
        self.note_read(Aspect.MEMBERS)
        return len(self._entries)

    def __iter__(self) -> Iterator[V]:
        """Depends on every change: keep it for small kinds and throttled questions."""
        self.note_read(Aspect.CONTENTS)
        return iter(self._entries.values())

    def where(self, index: Index[V, H], value: H, *, unless: Alike[V] | None = None) -> list[V]:
        """The entries that `index` files under `value`. Depends on those alone.

        A change that `unless` accepts is passed over. It must accept none that refiles an entry.
        """
        if unless is None:
            self.note_read((index, value))
        else:
            self._filters.add((index, unless))
            self.note_read((index, value, unless))
        bucket = self._index(index).get(value)
        return list(bucket.values()) if bucket else []

    def distinct(self, index: Index[V, H]) -> list[H]:
        """The values that `index` has. Depends on one appearing or disappearing."""
        self.note_read(index)
        return list(self._index(index))  # type: ignore[arg-type]

    def put(self, key: K, new: V | None, *, quiet: bool = False) -> None:
        """Store an entry, or remove it with None. A quiet change wakes no reader."""
        old = self._entries.get(key)
        if old == new:
            return
        if new is None:
            del self._entries[key]
        else:
            self._entries[key] = new
        if not (self._indexes or self._readers):
            return
        topics: list[Hashable] = [key, Aspect.CONTENTS]
        if old is None or new is None:
            topics.append(Aspect.MEMBERS)
        for index in self._indexes:
            topics += self._refile(index, key, old, new)
        for index, alike in self._filters:
            if index in self._indexes and (old is None or new is None or not alike(old, new)):
                versions = (entry for entry in (old, new) if entry is not None)
                topics += {(index, value, alike) for entry in versions for value in index(entry)}
        if self._readers and not quiet:
            for topic in topics:
                self.notify(topic)

    def _index(self, index: Index[V, Hashable]) -> dict[Hashable, dict[K, V]]:
        if index not in self._indexes:
            buckets: dict[Hashable, dict[K, V]] = {}
            for key, entry in self._entries.items():
                for value in index(entry):
                    buckets.setdefault(value, {})[key] = entry
            self._indexes[index] = buckets
        return self._indexes[index]

    def _refile(
        self, index: Index[V, Hashable], key: K, old: V | None, new: V | None
    ) -> list[Hashable]:
        buckets = self._indexes[index]
        try:
            before = set() if old is None else set(index(old))
            after = set() if new is None else set(index(new))
        except Exception:
            # A check's index must not take the watch down: its readers rebuild it and fail there.
            self._indexes = {other: b for other, b in self._indexes.items() if other != index}
            return list(self._readers)
        topics: list[Hashable] = [(index, value) for value in before | after]
        for value in before - after:
            del buckets[value][key]
            if not buckets[value]:
                del buckets[value]
                topics.append(index)
        if new is not None:
            for value in after:
                if value not in buckets:
                    buckets[value] = {}
                    topics.append(index)
                buckets[value][key] = new
        return topics
