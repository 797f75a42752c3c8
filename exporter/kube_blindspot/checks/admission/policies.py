"""The enforcing policies, of every engine, that read a field which a subresource can change."""

from collections.abc import Callable, Iterator
from typing import Any

from kube_blindspot.checks.admission import gatekeeper, kyverno, vap
from kube_blindspot.checks.admission.enforcing import EnforcingRule
from kube_blindspot.checks.admission.kubemod import enforcing as kubemod
from kube_blindspot.checks.admission.subresources import all_subresources
from kube_blindspot.cluster.records import Key
from kube_blindspot.cluster.resources import Resource
from kube_blindspot.cluster.view import Cluster, derived
from kube_blindspot.kube.admission.policies import POLICIES
from kube_blindspot.systems.gatekeeper.records import TEMPLATES
from kube_blindspot.systems.kubemod.records import MOD_RULES
from kube_blindspot.systems.kyverno import records as kyverno_records

PolicyKey = tuple[Resource[Any], str, str]

_READERS: dict[Resource[Any], Callable[[Cluster, Key], Iterator[EnforcingRule]]] = {
    MOD_RULES: kubemod.enforcing_rules,
    POLICIES: vap.enforcing_rules,
    kyverno_records.VALIDATING_POLICIES: vap.kyverno_enforcing_rules,
    kyverno_records.NAMESPACED_VALIDATING_POLICIES: vap.kyverno_enforcing_rules,
    kyverno_records.CLUSTER_POLICIES: kyverno.enforcing_rules,
    kyverno_records.NAMESPACED_POLICIES: kyverno.enforcing_rules,
    TEMPLATES: gatekeeper.enforcing_rules,
}
POLICY_KINDS = tuple(_READERS)


def policy_keys(cluster: Cluster) -> Iterator[PolicyKey]:
    for resource in POLICY_KINDS:
        keys = cluster.table(resource).keys()
        yield from ((resource, *key) for key in keys)


def denying_rules(cluster: Cluster, key: PolicyKey) -> Iterator[EnforcingRule]:
    return _READERS[key[0]](cluster, key[1:])


@derived()
def enforcing_rules(cluster: Cluster, key: PolicyKey) -> tuple[EnforcingRule, ...]:
    fields = {subresource.field for subresource in all_subresources(cluster)}
    rules = denying_rules(cluster, key)
    return tuple(rule for rule in rules if any(map(rule.reads, fields)))


@derived()
def rules_by_namespace(cluster: Cluster) -> dict[str, tuple[EnforcingRule, ...]]:
    by_namespace: dict[str, list[EnforcingRule]] = {}
    for key in sorted(policy_keys(cluster), key=lambda key: (key[0].kind, key[1:])):
        for rule in enforcing_rules(cluster, key):
            by_namespace.setdefault(rule.namespace, []).append(rule)
    return {namespace: tuple(rules) for namespace, rules in by_namespace.items()}


@derived()
def rules_in(cluster: Cluster, namespace: str) -> tuple[EnforcingRule, ...]:
    """Those confined to one namespace or, for an empty name, those that are not confined."""
    return rules_by_namespace(cluster).get(namespace, ())
