"""What the built-in controllers would make of changed workloads and Services."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from kube_blindspot.cluster.records import by_namespace
from kube_blindspot.cluster.store import Store, Table
from kube_blindspot.kube.budgets import BUDGETS
from kube_blindspot.kube.pods import PODS, workload_of
from kube_blindspot.kube.services import SERVICES, SLICES, by_service
from kube_blindspot.kube.workloads import Workload


def follow_changes(store: Store, changes: Iterable[tuple[Table[Any], Any, Any]]) -> None:
    """Relabels pods, empties the endpoints that lose them, and outdates the budgets over them."""
    namespaces = set()
    for table, old, new in changes:
        if old and new and table.resource is SERVICES and old.spec.selector != new.spec.selector:
            namespaces.add(new.namespace)
        if not (isinstance(old, Workload) and isinstance(new, Workload)):
            continue
        before, after = old.template.metadata.labels, new.template.metadata.labels
        if before != after:
            _relabel(store, f"{table.resource.kind}/{new.name}", old, new)
            namespaces.add(new.namespace)
        if (before, old.spec.replicas) != (after, new.spec.replicas):
            _outdate_budgets(store, new.namespace, before, after)
    for namespace in namespaces:
        _empty_slices(store, namespace)


def _in(store: Store, resource: Any, namespace: str) -> list[Any]:
    table = store.tables.get(resource)
    return list(table.where(by_namespace, namespace)) if table is not None else []


def _relabel(store: Store, title: str, old: Workload, new: Workload) -> None:
    for pod in _in(store, PODS, new.namespace):
        if workload_of(pod) == title:
            own = {
                k: v
                for k, v in pod.metadata.labels.items()
                if k not in old.template.metadata.labels
            }
            metadata = replace(pod.metadata, labels=own | new.template.metadata.labels)
            store.table(PODS).apply(pod.key, replace(pod, metadata=metadata))


def _outdate_budgets(store: Store, namespace: str, *labels: dict[str, str]) -> None:
    for budget in _in(store, BUDGETS, namespace):
        if budget.spec.selector and any(map(budget.spec.selector.matches, labels)):
            metadata = replace(budget.metadata, generation=max(budget.metadata.generation, 1) + 1)
            store.table(BUDGETS).apply(budget.key, replace(budget, metadata=metadata))


def _empty_slices(store: Store, namespace: str) -> None:
    pods, slices = _in(store, PODS, namespace), store.tables.get(SLICES)
    for service in _in(store, SERVICES, namespace) if slices is not None and pods else ():
        if service.selector and not any(service.selects(pod.metadata.labels) for pod in pods):
            for each in list(store.table(SLICES).where(by_service, service.key)):
                store.table(SLICES).apply(each.key, None)
