"""Finds the targets of one trigger, and whether each has had the rule's effect."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from kube_blindspot.checks.kyverno.effects import Effect, Target
from kube_blindspot.checks.kyverno.patches import Patch
from kube_blindspot.checks.kyverno.rules import find_rule
from kube_blindspot.checks.kyverno.watches import objects_of
from kube_blindspot.cluster.projection import Path, Projected
from kube_blindspot.cluster.records import Key, by_name, by_namespace
from kube_blindspot.cluster.view import Cluster
from kube_blindspot.expressions.jmespath import Scalar, Values
from kube_blindspot.expressions.wildcards import has_wildcard, wildcard_match
from kube_blindspot.kube.nodes import NAMESPACES
from kube_blindspot.systems.kyverno.objects import Served, value_at
from kube_blindspot.systems.kyverno.records import RuleId


class TargetId(NamedTuple):
    kind: Served
    key: Key

    def __str__(self) -> str:
        return self.kind.ref(self.key).title


class Outcome(NamedTuple):
    target: TargetId
    pending: bool
    uid: str = ""
    created: datetime | None = None
    lacking: tuple[Path, ...] = ()
    """Empty for a pending target that does not exist."""
    verbs: tuple[str, ...] = ()
    """What Kyverno must be allowed to do to it."""
    subresource: str = ""
    missing_source: Key | None = None


class Search(NamedTuple):
    """A lookup by wildcard, which many triggers may share."""

    rule: RuleId
    position: int
    namespace: str
    name: str
    values: tuple[tuple[Path, Scalar], ...]

    @property
    def scope(self) -> Key:
        """The namespace or else the name that narrows it. Both are empty if neither does."""
        if self.namespace and not has_wildcard(self.namespace):
            return self.namespace, ""
        return "", "" if has_wildcard(self.name) else self.name


def outcomes(
    cluster: Cluster, rule: RuleId, effect: Effect, kind: Served, trigger: Projected
) -> Iterator[Outcome | Search | None]:
    """None stands for a target that cannot be decided."""
    values = {path: value_at(kind, trigger, path) for path in effect.variables}
    if not all(isinstance(value, Scalar) for value in values.values()):
        yield None
        return
    if effect.patch and not effect.targets:
        yield _patched(effect.patch, kind, trigger, values)
    for position, target in enumerate(effect.targets):
        namespace, name = target.namespace.text(values), target.name.text(values)
        if effect.patch is None:
            yield _generated(cluster, effect, target, values)
        elif (
            name
            and bool(namespace) == target.kind.namespaced
            and not has_wildcard(namespace + name)
        ):
            itself = (target.kind, (namespace, name)) == (kind, trigger.key)
            found = trigger if itself else objects_of(cluster, target.kind).get((namespace, name))
            if found is None:
                yield None
            # With a namespace Kyverno gets the object, and ignores the selector.
            elif namespace or _selected(target, found):
                yield _mutated(effect.patch, target, found, values, bool(namespace))
        else:
            used = tuple((path, values[path]) for path in effect.patch.variables)
            yield Search(rule, position, namespace, name, used)


def search(cluster: Cluster, wanted: Search) -> Iterator[Outcome | None]:
    rule = find_rule(cluster, wanted.rule)
    effect = rule.effect if rule else None
    values = dict(wanted.values)
    # A throttled count may still ask on behalf of the rule as it was.
    if not (effect and effect.patch and wanted.position < len(effect.targets)) or not all(
        path in values for path in effect.patch.variables
    ):
        yield None
        return
    target = effect.targets[wanted.position]
    table = objects_of(cluster, target.kind)
    if not table.complete:
        yield None
    namespace, name = wanted.scope
    if namespace:
        candidates = table.where(by_namespace, namespace)
    elif name:
        candidates = table.where(by_name, name)
    else:
        candidates = list(table)
    for found in candidates:
        if (
            wildcard_match(wanted.namespace or "*", found.namespace)
            and wildcard_match(wanted.name or "*", found.name)
            and _selected(target, found)
        ):
            yield _mutated(effect.patch, target, found, values, False)


def _selected(target: Target, found: Projected) -> bool:
    return target.selector is None or target.selector.matches(found.metadata.labels)


def _mutated(
    patch: Patch, target: Target, found: Projected, values: Values, by_get: bool
) -> Outcome | None:
    outcome = _patched(patch, target.kind, found, values)
    if outcome is None or not outcome.pending:
        return outcome
    verbs = ("get" if by_get else "list", "update")
    return (
        None
        if target.conditional
        else outcome._replace(verbs=verbs, subresource=target.subresource)
    )


def _patched(patch: Patch, kind: Served, found: Projected, values: Values) -> Outcome | None:
    lacking = () if found.deleting else patch.lacking(kind, found, values)
    if lacking is None:
        return None
    metadata = found.metadata
    return Outcome(
        TargetId(kind, found.key), bool(lacking), metadata.uid, metadata.creation_timestamp, lacking
    )


def _key(target: Target, values: Values) -> Key:
    return target.namespace.text(values) if target.kind.namespaced else "", target.name.text(values)


def _generated(cluster: Cluster, effect: Effect, target: Target, values: Values) -> Outcome | None:
    # Asked for even when nothing is missing, so that the watch does not come and go.
    table, namespaces = objects_of(cluster, target.kind), cluster.table(NAMESPACES)
    namespace, name = key = _key(target, values)
    named = TargetId(target.kind, key)
    if table.get(key) is not None:
        return Outcome(named, False)
    if not table.lacks(key) or not name or bool(namespace) != target.kind.namespaced:
        return None
    within = namespaces.get(("", namespace))
    # Kyverno counts a namespace that is gone as success.
    if namespace and (namespaces.lacks(("", namespace)) or (within and within.deleting)):
        return Outcome(named, False)
    source = _key(effect.source, values) if effect.source else None
    return Outcome(
        named,
        True,
        created=within.metadata.creation_timestamp if within else None,
        verbs=("get", "create"),
        missing_source=source if source and table.lacks(source) else None,
    )
