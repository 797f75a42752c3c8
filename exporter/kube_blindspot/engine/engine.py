"""All enabled checks over one store, judged once or continuously."""

import asyncio
import time
from collections.abc import Callable, Iterator, Set
from contextlib import suppress
from typing import Any, Protocol, TypeVar

from kube_blindspot.cluster.kinds import API_KINDS
from kube_blindspot.cluster.resources import Resource
from kube_blindspot.cluster.store import Store, SyncState
from kube_blindspot.cluster.view import Cluster
from kube_blindspot.config.schema import Config
from kube_blindspot.engine.clock import Clock
from kube_blindspot.engine.context import NotYetError
from kube_blindspot.engine.report import Report
from kube_blindspot.engine.runner import Runner

T = TypeVar("T")

_COALESCE_SECONDS = 0.25
_TICK_SECONDS = 1.0
_TURN_SECONDS = 0.002
# A relist of pods is costly, so a table outlives a short pause in the demand for it.
_LINGER_SECONDS = 5.0


class Loader(Protocol):
    async def load(self, resources: Set[Resource[Any]]) -> None: ...


class Engine:
    def __init__(self, config: Config, clock: Clock, *, watching: bool) -> None:
        self.config, self.clock, self.watching = config, clock, watching
        self.store = Store()
        self._work = asyncio.Event()
        self.store.on_state_change = self._work.set
        self._runners = {
            check.name: Runner(
                check, self.store, config, clock, watching=watching, on_dirty=self._work.set
            )
            for check in config.checks
        }
        self._last_wanted: dict[Resource[Any], float] = {}
        self.report = Report(tuple(runner.result for runner in self._runners.values()))
        self.last_pass = time.monotonic()
        self.started = False
        """Whether every first list has either finished or failed."""

    async def settle(self, source: Loader) -> Report:
        """Load what the checks ask for, and judge, until they ask for nothing more."""
        while True:
            for _ in self._evaluate():
                pass
            if not await self._load_missing(source):
                return self.report

    async def ask(self, check: str, question: Callable[[Cluster], T], source: Loader) -> T:
        """Answer a question about the cluster as `check` sees it."""
        while True:
            await self.settle(source)
            query = self._runners[check].ask(question)
            if not isinstance(query.error, NotYetError):
                return query.read()

    async def run(self, watch: Callable[[Set[Resource[Any]]], None]) -> None:
        """Judge as changes arrive, and tell `watch` whenever other resources are needed."""
        watched: set[Resource[Any]] = set()
        while True:
            self._work.clear()
            turn_ends = time.monotonic() + _TURN_SECONDS
            for _ in self._evaluate():
                if time.monotonic() > turn_ends:
                    await asyncio.sleep(0)
                    turn_ends = time.monotonic() + _TURN_SECONDS
            if (wanted := self._wanted_lately()) != watched:
                watch(wanted)
                for resource in watched - wanted:
                    self._forget(resource)
                watched = wanted
            await asyncio.sleep(_COALESCE_SECONDS if self.started else 0)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._work.wait(), _TICK_SECONDS - _COALESCE_SECONDS)

    def _evaluate(self) -> Iterator[None]:
        for runner in self._runners.values():
            yield from runner.evaluate()
        results = tuple(runner.result for runner in self._runners.values())
        if any(new is not old for new, old in zip(results, self.report.checks, strict=True)):
            self.report = Report(results)
        self.started = self.started or not self._missing()
        self.last_pass = time.monotonic()

    def _wanted(self) -> set[Resource[Any]]:
        if self.store.table(API_KINDS).state is SyncState.SYNCING:
            return {API_KINDS}
        return {API_KINDS}.union(*(runner.wanted() for runner in self._runners.values()))

    def _wanted_lately(self) -> set[Resource[Any]]:
        now = time.monotonic()
        seen = self._last_wanted | dict.fromkeys(self._wanted(), now)
        self._last_wanted = {r: when for r, when in seen.items() if now - when < _LINGER_SECONDS}
        return set(self._last_wanted)

    def _forget(self, resource: Resource[Any]) -> None:
        table = self.store.tables[resource]
        # Through `apply`, so that history forgets the objects too.
        for key in [*table.keys(), *table.undecodable]:
            table.apply(key, None, listed=True)
        table.set_state(SyncState.SYNCING)
        del self.store.tables[resource]

    def _missing(self) -> set[Resource[Any]]:
        return {r for r in self._wanted() if self.store.table(r).state is SyncState.SYNCING}

    async def _load_missing(self, source: Loader) -> bool:
        if missing := self._missing():
            await source.load(missing)
        return bool(missing)
