"""The verdict on every key of one check, kept current by judging only what a change touched."""

from collections.abc import Hashable, Iterator
from itertools import islice
from typing import Any

import structlog

from kube_blindspot.cluster.view import Cluster
from kube_blindspot.engine.ownership import Ownership
from kube_blindspot.engine.queries import Graph, NotYetError, Query
from kube_blindspot.model.check import Check, Judge
from kube_blindspot.model.results import Finding, Result

log = structlog.get_logger()


class Verdicts:
    def __init__(self, check: Check, cluster: Cluster, graph: Graph, ownership: Ownership) -> None:
        self._ownership = ownership
        self._check, self._cluster, self._graph = check, cluster, graph
        self._listers: dict[Judge[Any], Query[frozenset[Hashable]]] = {}
        self._verdicts: dict[Judge[Any], dict[Hashable, Query[tuple[Result, ...]]]] = {}
        self._nonempty: dict[Query[tuple[Result, ...]], None] = {}
        self.errors: dict[Query[Any], tuple[str, Exception]] = {}
        """Queries whose last run failed or had to wait, with what they were judging."""
        self.changed = False

    def results(self) -> Iterator[Result]:
        for query in self._nonempty:
            yield from query.value or ()

    def refresh(self) -> Iterator[None]:
        """Judge what is dirty, one key per step, in the order of the check's judges."""
        for judge in self._check.judges:
            self._sync_keys(judge)
            yield
            verdicts = (query for query in self._graph.dirty if query.call[0] is _judge)
            for query in [query for query in verdicts if query.call[2] is judge]:
                if self._run(query):
                    if query.value:
                        self._nonempty[query] = None
                    else:
                        self._nonempty.pop(query, None)
                yield
        self._graph.collect()

    def clear(self) -> None:
        for judge, lister in self._listers.items():
            self._drop(lister)
            for query in self._verdicts.get(judge, {}).values():
                self._drop(query)
        self._listers.clear()
        self._verdicts.clear()
        self._graph.collect()

    def _sync_keys(self, judge: Judge[Any]) -> None:
        if judge not in self._listers:
            self._listers[judge] = self._add((_keys, self._cluster, judge))
        lister = self._listers[judge]
        if lister not in self._graph.dirty or not self._run(lister):
            return
        verdicts = self._verdicts.setdefault(judge, {})
        keys = lister.value or frozenset()
        for key in verdicts.keys() - keys:
            self._drop(verdicts.pop(key))
        for key in keys - verdicts.keys():
            verdicts[key] = self._add((_judge, self._ownership, judge, key))

    def _add(self, call: tuple[Any, ...]) -> Query[Any]:
        query: Query[Any] = Query(self._graph, call)
        self._graph.dirty.add(query)
        return query

    def _drop(self, query: Query[Any]) -> None:
        self._graph.remove(query)
        self._nonempty.pop(query, None)
        self.errors.pop(query, None)
        self.changed = True

    def _run(self, query: Query[Any]) -> bool:
        before = query.value
        if not self._graph.run(query):
            return False
        if query.misses_input and before:
            query.value = _keeping(before, query.value)
        self.changed = True
        error = query.error
        if error is None:
            self.errors.pop(query, None)
            return True
        subject = (
            _describe_key(query.call[-1]) if query.call[0] is _judge else "the list of objects"
        )
        known = any(repr(error) == repr(other) for _, other in islice(self.errors.values(), 10))
        if not isinstance(error, NotYetError) and not known:
            log.error("check failed", check=self._check.name, subject=subject, exc_info=error)
        self.errors[query] = subject, error
        return True


def _keys(cluster: Cluster, judge: Judge[Any]) -> frozenset[Hashable]:
    return frozenset(judge.keys(cluster))


def _judge(ownership: Ownership, judge: Judge[Any], key: Hashable) -> tuple[Result, ...]:
    results = judge.judge(ownership.cluster, key)
    return tuple(ownership.fill_in(r) if isinstance(r, Finding) else r for r in results)


def _keeping(before: Any, now: Any) -> Any:
    """Losing sight of the evidence is not a recovery: keys and findings stay until it is back."""
    if isinstance(now, frozenset):
        return before | now
    proven = {result.identity for result in now if isinstance(result, Finding)}
    return (*now, *(r for r in before if isinstance(r, Finding) and r.identity not in proven))


def _describe_key(key: Hashable) -> str:
    return "/".join(str(part) for part in key if part) if isinstance(key, tuple) else str(key)
