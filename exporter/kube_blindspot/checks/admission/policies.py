"""The enforcing policies, of every engine, that read a field with a side door."""

from collections.abc import Callable, Iterator
from typing import Any

from kube_blindspot.checks.admission import gatekeeper, kyverno, vap
from kube_blindspot.checks.admission.enforcing import EnforcingRule
from kube_blindspot.checks.admission.kubemod import enforcing as kubemod
from kube_blindspot.checks.admission.subresources import all_doors
from kube_blindspot.cluster.records import Key
from kube_blindspot.cluster.resources import Resource
from kube_blindspot.cluster.view import Cluster, derived
from kube_blindspot.kube.admission.policies import POLICIES
from kube_blindspot.systems.gatekeeper.records import TEMPLATES
from kube_blindspot.systems.kubemod.records import MOD_RULES
from kube_blindspot.systems.kyverno import records as kyverno_records

PolicyKey = tuple[Resource[Any], str, str]

_READERS: dict[Resource[Any], Callable[[Cluster, Key], Iterator[EnforcingRule]]] = {
    MOD_RULES: kubemod.guards_of,
    POLICIES: vap.guards_of,
    kyverno_records.VALIDATING_POLICIES: vap.kyverno_guards_of,
    kyverno_records.NAMESPACED_VALIDATING_POLICIES: vap.kyverno_guards_of,
    kyverno_records.CLUSTER_POLICIES: kyverno.guards_of,
    kyverno_records.NAMESPACED_POLICIES: kyverno.guards_of,
    TEMPLATES: gatekeeper.guards_of,
}
POLICY_KINDS = tuple(_READERS)


def policy_keys(cluster: Cluster) -> Iterator[PolicyKey]:
    for resource in POLICY_KINDS:
        keys = cluster.table(resource).keys()
        yield from ((resource, *key) for key in keys)


@derived()
def guards_of(cluster: Cluster, key: PolicyKey) -> tuple[EnforcingRule, ...]:
    fields = {door.field for door in all_doors(cluster)}
    guards = _READERS[key[0]](cluster, key[1:])
    return tuple(guard for guard in guards if any(map(guard.reads, fields)))


@derived()
def guards_by_home(cluster: Cluster) -> dict[str, tuple[EnforcingRule, ...]]:
    homes: dict[str, list[EnforcingRule]] = {}
    for key in sorted(policy_keys(cluster), key=lambda key: (key[0].kind, key[1:])):
        for guard in guards_of(cluster, key):
            homes.setdefault(guard.home, []).append(guard)
    return {home: tuple(guards) for home, guards in homes.items()}


@derived()
def guards_at(cluster: Cluster, home: str) -> tuple[EnforcingRule, ...]:
    """Those confined to one namespace or, for an empty name, those that are not confined."""
    return guards_by_home(cluster).get(home, ())
