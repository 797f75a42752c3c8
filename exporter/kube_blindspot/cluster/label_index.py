"""Finds what a label selector selects, without trying every object."""

from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any, Generic, TypeVar

from kube_blindspot.cluster.records import Key, by_namespace
from kube_blindspot.cluster.resources import R, Resource
from kube_blindspot.cluster.selectors import LabelSelector
from kube_blindspot.cluster.view import Cluster

T = TypeVar("T")
EVERYWHERE = ""
"""In place of a namespace."""
# An index is made anew after a change, so a larger one waits longer.
_IN_NAMESPACE, _IN_CLUSTER = timedelta(seconds=2), timedelta(seconds=30)


class LabelIndex(Generic[T]):
    """Indexes a label's key when a selector first names it."""

    __slots__ = ("_by_key", "_items", "_labels")

    def __init__(self, labelled: Iterable[tuple[T, Mapping[str, str]]]) -> None:
        pairs = list(labelled)
        self._items, self._labels = [item for item, _ in pairs], [labels for _, labels in pairs]
        self._by_key: dict[str, dict[str, list[int]]] = {}

    def select(self, selector: LabelSelector) -> list[T]:
        lists = [
            [place for value in set(each.values) for place in self._values(each.key).get(value, ())]
            for each in selector.match_expressions
            if each.operator == "In"
        ]
        lists += [self._values(k).get(value, []) for k, value in selector.match_labels.items()]
        places = min(lists, key=len) if lists else range(len(self._items))
        return [self._items[place] for place in places if selector.matches(self._labels[place])]

    def _values(self, key: str) -> dict[str, list[int]]:
        if key not in self._by_key:
            values = self._by_key[key] = {}
            for place, labels in enumerate(self._labels):
                if key in labels:
                    values.setdefault(labels[key], []).append(place)
        return self._by_key[key]


def throttle_for(namespace: str) -> timedelta:
    return _IN_NAMESPACE if namespace else _IN_CLUSTER


def _same_labels(old: Any, new: Any) -> bool:
    return bool(old.metadata.labels == new.metadata.labels)


def _index(cluster: Cluster, resource: Resource[Any], namespace: str) -> LabelIndex[Key]:
    table = cluster.table(resource)
    records = table.where(by_namespace, namespace, unless=_same_labels) if namespace else table
    return LabelIndex((record.key, record.metadata.labels) for record in records)


def selected_keys(
    cluster: Cluster, resource: Resource[Any], namespace: str, selector: LabelSelector
) -> list[Key]:
    """For a kind whose records keep their labels. It may lag by a few seconds."""
    index = cluster.derive(_index, (resource, namespace), throttle_for(namespace))
    return sorted(index.select(selector))


def selected(
    cluster: Cluster, resource: Resource[R], namespace: str, selector: LabelSelector
) -> list[R]:
    found = map(cluster.table(resource).get, selected_keys(cluster, resource, namespace, selector))
    return [record for record in found if record is not None]
