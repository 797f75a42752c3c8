"""Remembered computations that run again only when something they read has changed."""

from collections.abc import Callable, Hashable, Iterator
from datetime import datetime, timedelta
from typing import Any, Generic, TypeVar

from kube_blindspot.cluster.tracking import Source, Tracker
from kube_blindspot.cluster.view import Moment
from kube_blindspot.engine.clock import ObservedClock

T = TypeVar("T")
_RESULT = "result"
_DEEPEST_CHAIN = 8


class Query(Source, Generic[T]):
    __slots__ = (
        "_conditions",
        "_earlier_conditions",
        "_graph",
        "_inputs",
        "compute",
        "error",
        "not_before",
        "shared_as",
        "throttle",
        "value",
        "wake_observed",
        "wake_wall",
    )

    def __init__(self, graph: "Graph", compute: Callable[[], T]) -> None:
        super().__init__(graph.tracker)
        self._graph = graph
        self.compute = compute
        self.value: T | None = None
        """The last result; a failed run leaves it in place."""
        self.error: Exception | None = None
        self.shared_as: Hashable = None
        self.throttle = self.not_before = timedelta()
        self.wake_wall: datetime | None = None
        self.wake_observed: timedelta | None = None
        self._inputs: set[tuple[Source, Hashable]] = set()
        self._conditions: dict[Hashable, Moment] = {}
        self._earlier_conditions = self._conditions

    def depend_on(self, source: Source, topic: Hashable) -> None:
        self._inputs.add((source, topic))

    def invalidate(self) -> None:
        self._graph.invalidate(self)

    def read(self) -> T:
        self.note_read(_RESULT)
        if self.error is not None:
            raise self.error.with_traceback(None)
        return self.value  # type: ignore[return-value]

    def wake_at(self, moment: datetime) -> None:
        self.wake_wall = min(moment, self.wake_wall or moment)
        self._graph.sleeping.add(self)

    def wake_after(self, observed: timedelta) -> None:
        self.wake_observed = min(observed, self.wake_observed or observed)
        self._graph.sleeping.add(self)

    def began(self, condition: Hashable, now: Moment) -> Moment:
        """When the unbroken series of runs that named `condition` started."""
        return self._conditions.setdefault(condition, self._earlier_conditions.get(condition, now))

    def run(self) -> bool:
        """Compute, and return whether the outcome differs from the last."""
        before = self.value, repr(self.error)
        earlier_inputs, self._inputs = self._inputs, set()
        self._earlier_conditions, self._conditions = self._conditions, {}
        self.wake_wall = self.wake_observed = None
        outer, self._tracker.reader = self._tracker.reader, self
        try:
            self.value, self.error = self.compute(), None
        except Exception as error:
            self.error = error
            # The run did not get far enough to say that a condition has ended.
            self._conditions = self._earlier_conditions | self._conditions
        finally:
            self._tracker.reader = outer
        self._earlier_conditions = self._conditions
        for source, topic in self._inputs - earlier_inputs:
            source.subscribe(topic, self)
        self._release(earlier_inputs - self._inputs)
        changed = (self.value, repr(self.error)) != before
        if changed:
            self.notify(_RESULT)
        return changed

    def close(self) -> None:
        self._release(self._inputs)
        self._inputs = set()

    def _release(self, inputs: set[tuple[Source, Hashable]]) -> None:
        for source, topic in inputs:
            source.unsubscribe(topic, self)
            if isinstance(source, Query) and not source.has_readers:
                self._graph.unread.add(source)


class Graph:
    """The queries of one check."""

    def __init__(
        self, tracker: Tracker, clock: ObservedClock, on_dirty: Callable[[], None]
    ) -> None:
        self.tracker = tracker
        self._clock = clock
        self._on_dirty = on_dirty
        self._shared: dict[Hashable, Query[Any]] = {}
        self.dirty: set[Query[Any]] = set()
        self.sleeping: set[Query[Any]] = set()
        self.unread: set[Query[Any]] = set()
        self._dirty_shared: set[Query[Any]] = set()

    def invalidate(self, query: Query[Any]) -> None:
        if query.shared_as is None:
            self.dirty.add(query)
        elif query.throttle and self._clock.now().observed < query.not_before:
            query.wake_after(query.not_before)
            return
        else:
            self._dirty_shared.add(query)
        self._on_dirty()

    def shared(self, name: Hashable, compute: Callable[[], T], throttle: timedelta) -> T:
        query: Query[T] | None = self._shared.get(name)
        if query is None:
            query = self._shared[name] = Query(self, compute)
            query.shared_as, query.throttle = name, throttle
            self.unread.add(query)
            self.run(query)
        elif query in self._dirty_shared:
            self.run(query)
        return query.read()

    def run(self, query: Query[Any]) -> bool:
        changed = query.run()
        # After the run: what it read while running is already in its result.
        self.dirty.discard(query)
        self._dirty_shared.discard(query)
        if query.throttle and query.error is None:
            query.not_before = self._clock.now().observed + query.throttle
        return changed

    def wake_sleepers(self) -> None:
        now = self._clock.now()
        for query in list(self.sleeping):
            wall, observed = query.wake_wall, query.wake_observed
            if wall is None and observed is None:
                self.sleeping.discard(query)
            elif (wall and wall <= now.wall) or (observed is not None and observed <= now.observed):
                query.wake_wall = query.wake_observed = None
                self.invalidate(query)

    def refresh_shared(self) -> Iterator[None]:
        """Bring shared queries up to date, one per step, so that their readers become dirty."""
        # Bounded, because changes keep arriving between steps; the rest waits for the next pass.
        for _ in range(_DEEPEST_CHAIN):
            for query in list(self._dirty_shared):
                if query in self._dirty_shared:
                    self.run(query)
                    yield

    def remove(self, query: Query[Any]) -> None:
        query.close()
        self._shared.pop(query.shared_as, None)
        for group in (self.dirty, self._dirty_shared, self.sleeping):
            group.discard(query)

    def collect(self) -> None:
        """Drop shared queries that nothing reads any more."""
        while self.unread:
            if not (query := self.unread.pop()).has_readers:
                self.remove(query)
