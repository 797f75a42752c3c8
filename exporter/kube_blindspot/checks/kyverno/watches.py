"""Which kinds and fields the cluster's rules need: one projection for each kind."""

from collections import defaultdict
from collections.abc import Iterator

from kube_blindspot.checks.kyverno.rules import Rule, policy_ids, rules_of
from kube_blindspot.cluster.projection import Path, Projected, projection
from kube_blindspot.cluster.resources import Resource
from kube_blindspot.cluster.store import SyncState, Table
from kube_blindspot.cluster.view import Cluster, derived
from kube_blindspot.expressions.wildcards import wildcard_match
from kube_blindspot.model.check import Grant
from kube_blindspot.systems.kyverno.installation import installation
from kube_blindspot.systems.kyverno.matching import ANNOTATIONS, Blocks, parse_blocks
from kube_blindspot.systems.kyverno.objects import Served, needs_projecting
from kube_blindspot.systems.kyverno.records import EXCEPTIONS, PolicyException


def objects_of(cluster: Cluster, kind: Served) -> Table[Projected]:
    return cluster.table(_resource(cluster, kind))


def unreadable(cluster: Cluster, kind: Served) -> str:
    """Advice if a kind cannot be read, else nothing."""
    match cluster.state(_resource(cluster, kind)):
        case SyncState.SYNCED:
            return ""
        case SyncState.FORBIDDEN:
            return f"Grant the exporter get, list and watch on {kind}."
        case state:
            return f"The list of {kind} is {state}."


def policy_grants(cluster: Cluster) -> set[Grant]:
    """The rights that judging this cluster's policies takes, beyond the check's own."""
    config = Grant("", "configmaps", (installation(cluster).config_name,))
    return {config, *(Grant(kind.group, kind.plural) for kind in _paths(cluster))}


def _by_policy_name(exception: PolicyException) -> list[str]:
    return [excepted.policy_name for excepted in exception.spec.exceptions]


def exceptions_to(cluster: Cluster, rule: Rule) -> Iterator[tuple[Blocks, bool]]:
    """What each PolicyException in force matches, and whether it has conditions."""
    kyverno = installation(cluster)
    if rule.cel or kyverno.exception_namespace is None:
        return
    policy = "/".join(filter(None, rule.id.policy.key))
    for exception in cluster.table(EXCEPTIONS).where(_by_policy_name, policy):
        spec = exception.spec
        names = (n for e in spec.exceptions if e.policy_name == policy for n in e.rule_names)
        in_force = kyverno.exception_namespace in ("*", exception.namespace)
        if in_force and any(wildcard_match(name, rule.id.name) for name in names):
            blocks = parse_blocks(spec.match, "match", loose_versions=kyverno.loose_versions)
            yield blocks.without_users(), spec.conditions is not None


@derived()
def _resource(cluster: Cluster, kind: Served) -> Resource[Projected]:
    paths, as_text = _paths(cluster).get(kind, set()), _read_as_text(cluster)
    # A rule that matches on annotations reads them all.
    as_text = as_text | ({ANNOTATIONS} & paths)
    compared = (p for p in paths if not any(p[: len(t)] == t[: len(p)] for t in as_text))
    return projection(kind.api_kind, paths, compared=compared)


@derived()
def _read_as_text(cluster: Cluster) -> set[Path]:
    rules = (rule for policy in policy_ids(cluster) for rule in rules_of(cluster, policy).values())
    return {path for rule in rules if rule.effect for path in rule.effect.read_as_text}


@derived()
def _paths(cluster: Cluster) -> dict[Served, set[Path]]:
    union: dict[Served, set[Path]] = defaultdict(set)
    for policy in policy_ids(cluster):
        for rule in rules_of(cluster, policy).values():
            for kind, paths in _needs(cluster, rule) if rule.kinds else ():
                union[kind].update(filter(needs_projecting, paths))
    return dict(union)


def _needs(cluster: Cluster, rule: Rule) -> Iterator[tuple[Served, list[Path]]]:
    sides = rule.match, rule.exclude, *(blocks for blocks, _ in exceptions_to(cluster, rule))
    annotated = any(block.resources.annotations for side in sides for block in side.blocks)
    effect = rule.effect
    for kind in rule.kinds:
        yield kind, [ANNOTATIONS] if annotated else []
        if effect:
            yield kind, [*effect.variables, *([] if effect.targets else effect.fields)]
    if effect:
        yield from ((target.kind, effect.fields) for target in effect.targets)
