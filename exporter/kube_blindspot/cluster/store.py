"""One table of records per resource, with how far each can be trusted."""

from collections import defaultdict
from collections.abc import Callable
from enum import StrEnum
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import force_setattr

from kube_blindspot.cluster.records import IGNORE_ANNOTATION, Key, Meta, Record
from kube_blindspot.cluster.refs import ObjectRef
from kube_blindspot.cluster.resources import R, Resource
from kube_blindspot.cluster.sharing import adopt_equal, adopt_from_neighbour
from kube_blindspot.cluster.tracking import Aspect, TrackedMap, Tracker


class SyncState(StrEnum):
    SYNCING = "syncing"
    SYNCED = "synced"
    ABSENT = "absent"
    """Not served by the cluster, or not in the files."""
    FORBIDDEN = "forbidden"
    STALE = "stale"


class Change(Struct, Generic[R], frozen=True):
    old: R | None
    new: R | None
    listed: bool
    """Found by comparing lists: steps between `old` and `new` may have been missed."""


class Table(TrackedMap[Key, R]):
    def __init__(self, resource: Resource[R], store: "Store") -> None:
        super().__init__(store.tracker)
        self._store = store
        self.resource = resource
        self.version = resource.version
        self.state = SyncState.SYNCING
        self.problem = ""
        self.ever_synced = False
        self.undecodable: dict[Key, str] = {}
        self._gaps = 0
        self._latest: R | None = None

    @property
    def known(self) -> bool:
        """Whether the table holds every object of its kind."""
        self.note_read(Aspect.STATE)
        return self.state is SyncState.SYNCED

    @property
    def complete(self) -> bool:
        """Known, and every object was decoded: only then does an empty search prove "none"."""
        return self.known and not self.undecodable

    @property
    def gaps(self) -> int:
        """Goes up whenever events may have been missed."""
        self.note_read(Aspect.STATE)
        return self._gaps

    def lacks(self, key: Key) -> bool:
        """Proof that an object does not exist, which `get` returning None is not."""
        return self.known and self.get(key) is None and key not in self.undecodable

    def ref(self, target: R | Key) -> ObjectRef:
        record = target if isinstance(target, Record) else self.get(target)
        namespace, name = target.key if isinstance(target, Record) else target
        group = self.resource.group
        return ObjectRef(
            f"{group}/{self.version}" if group else self.version,
            self.resource.kind,
            namespace,
            name,
            ignores=record.metadata.annotations.get(IGNORE_ANNOTATION, "") if record else "",
        )

    def share(self, record: R) -> Key:
        """Before a new record is stored. Returns its key.

        Policies and custom checks each have a table of their own, of the same objects.
        """
        if self._latest is not None:
            adopt_from_neighbour(self._latest, record)
        self._latest = record
        key, twin = self._store.twin_of(self, record)
        if twin == record.metadata:
            force_setattr(record, "metadata", twin)
        elif twin is not None:
            adopt_equal(twin, record.metadata)
        return key

    def apply(self, key: Key, new: R | None, *, listed: bool = False) -> None:
        if self.undecodable.pop(key, None) is not None:
            self._state_changed()
        old = self._entries.get(key)
        if old == new:
            return
        quiet = False
        if old is not None and new is not None:
            # Replicas change one at a time, long after `shared` has forgotten them.
            adopt_equal(old, new)
            quiet = bool(self.resource.ignore_change and self.resource.ignore_change(old, new))
        self.put(key, new, quiet=quiet)
        if self.resource.limit and new is not None:
            self._entries[key] = self._entries.pop(key)
            if len(self._entries) > self.resource.limit:
                self.apply(next(iter(self._entries)), None)
        for observe in self._store.observers.get(self.resource.stored_name, ()):
            observe(Change(old, new, listed))

    def reject(self, key: Key, problem: str) -> None:
        """Keep the last good version: an object that we cannot read has not been deleted."""
        is_new = key not in self.undecodable
        self.undecodable[key] = problem
        if is_new:
            self._state_changed()

    def set_state(self, state: SyncState, problem: str = "") -> None:
        if (state, problem) != (self.state, self.problem):
            self.state, self.problem = state, problem
            self.ever_synced |= state is SyncState.SYNCED
            self._state_changed()

    def set_version(self, version: str) -> None:
        if version != self.version:
            self.version = version
            self._state_changed()

    def note_gap(self) -> None:
        self._gaps += 1
        self._state_changed()

    def _state_changed(self) -> None:
        self.notify(Aspect.STATE)
        self._store.on_state_change()


class Store:
    def __init__(self) -> None:
        self.tracker = Tracker()
        self.tables: dict[Resource[Any], Table[Any]] = {}
        self.observers: dict[str, list[Callable[[Change[Any]], None]]] = {}
        """By stored name."""
        self.unusable_by: dict[str, str] = {}
        """Checks for which the source left fields out of the records, with the reason."""
        self.on_state_change: Callable[[], None] = lambda: None
        self._by_kind: dict[tuple[str, str], list[Table[Any]]] = defaultdict(list)
        self._latest: tuple[Key, Meta | None] = ("", ""), None

    def table(self, resource: Resource[R]) -> Table[R]:
        if (table := self.tables.get(resource)) is None:
            table = self.tables[resource] = Table(resource, self)
            self._by_kind[resource.group, resource.kind].append(table)
        return table

    def remove(self, resource: Resource[Any]) -> None:
        self._by_kind[resource.group, resource.kind].remove(self.tables.pop(resource))

    def twin_of(self, table: Table[R], record: R) -> tuple[Key, Meta | None]:
        """Its key, and its metadata in another table, which may not have stored it yet."""
        key, twin = self._latest
        if key != (own := record.key):
            key, twin = own, None
            for other in self._by_kind[table.resource.group, table.resource.kind]:
                if found := other._entries.get(key):
                    twin = found.metadata
        self._latest = key, twin if twin == record.metadata else record.metadata
        return key, twin
