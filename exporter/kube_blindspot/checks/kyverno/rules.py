"""The rules of the cluster's policies, each with the kinds to watch and what it should do."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from kube_blindspot.checks.kyverno.cel_rules import cel_effect, cel_rule
from kube_blindspot.checks.kyverno.classic_rules import classic_effect, classic_rule
from kube_blindspot.checks.kyverno.rule import Rule
from kube_blindspot.checks.kyverno.unreachable import is_filtered_by_bare_kind, never_reached
from kube_blindspot.cluster.fields import EVERY, NOTHING, Selection
from kube_blindspot.cluster.kinds import API_KINDS
from kube_blindspot.cluster.view import Cluster, derived
from kube_blindspot.expressions.wildcards import has_wildcard, wildcard_match
from kube_blindspot.model.results import UndecidedError
from kube_blindspot.systems.kyverno.effects.effect import Effect, Mutation
from kube_blindspot.systems.kyverno.objects import Served, resolve
from kube_blindspot.systems.kyverno.records import (
    ADMISSION_POLICIES,
    BACKGROUND_POLICIES,
    POLICIES,
    CelPolicy,
    PolicyId,
    RuleId,
)

_NO_TRACE = "it acts on deletions or subresources, which leave no trigger to look at"


def policy_ids(cluster: Cluster, *, validating: bool = False) -> Iterator[PolicyId]:
    for resource in (*BACKGROUND_POLICIES, *(ADMISSION_POLICIES if validating else ())):
        keys = cluster.table(resource).keys()
        yield from (PolicyId(resource.kind, *key) for key in keys)


def rule_ids(cluster: Cluster) -> Iterator[RuleId]:
    for policy in policy_ids(cluster, validating=True):
        yield from (RuleId(policy, name) for name in rules_of(cluster, policy))


def find_rule(cluster: Cluster, rule: RuleId) -> Rule | None:
    return rules_of(cluster, rule.policy).get(rule.name)


@derived()
def rules_of(cluster: Cluster, named: PolicyId) -> dict[str, Rule]:
    policy = cluster.table(POLICIES[named.kind]).get(named.key)
    if policy is None or policy.deleting:
        return {}
    if isinstance(policy, CelPolicy):
        effect = partial(cel_effect, cluster, named, policy.spec)
        return {"": _completed(cluster, cel_rule(cluster, named, policy), effect)}
    rules = [
        _completed(
            cluster,
            classic_rule(cluster, named, policy, spec),
            partial(classic_effect, cluster, named, spec),
        )
        for spec in policy.spec.rules
    ]
    return {rule.id.name: _before(rule, rules[n + 1 :]) for n, rule in enumerate(rules)}


def _completed(cluster: Cluster, rule: Rule, effect: Callable[[], Effect]) -> Rule:
    if not (rule.on_existing or rule.needs_admission):
        return replace(rule, gaps=())
    if not rule.on_existing:
        rule = replace(rule, unreachable=never_reached(cluster, rule))
    if rule.action == "validate":
        return rule
    rule = _with_kinds(cluster, rule)
    if not rule.kinds:
        return rule if rule.match.can_match_existing else replace(rule, undecidable=_NO_TRACE)
    try:
        return replace(rule, effect=effect())
    except UndecidedError as error:
        return replace(rule, undecidable=str(error))


def _with_kinds(cluster: Cluster, rule: Rule) -> Rule:
    selectors = {selector for block in rule.match.blocks for selector in block.kinds}
    if not rule.match.can_match_existing:
        selectors = {s for s in selectors if is_filtered_by_bare_kind(cluster, rule, s)}
    kinds: set[Served] = set()
    gaps = set(rule.gaps)
    for selector in selectors:
        if not wildcard_match(selector.subresource, ""):
            continue
        if has_wildcard(selector.kind):
            gaps.add(("wildcard_kind", "Name the kinds that it should match."))
            continue
        found = resolve(cluster, selector)
        kinds.update(kind for kind in found if rule.match.on(kind, every_operation=True).blocks)
        if not found and selector.kind and not cluster.table(API_KINDS).known:
            gaps.add(("kind_unreadable", f"The files hold no {selector.kind}. Add them."))
    return replace(rule, kinds=tuple(sorted(kinds)), gaps=tuple(sorted(gaps)))


def _before(rule: Rule, later: list[Rule]) -> Rule:
    """A rule does not see what the rules after it write, but we do."""
    effects = (each.effect for each in later if each.patches_trigger)
    writes = [effect.writes for effect in effects if isinstance(effect, Mutation)]
    if rule.effect and rule.patches_trigger and any(_overlap(rule.effect.read, w) for w in writes):
        return replace(rule, condition="a later rule of its policy writes what it reads")
    return rule


def _overlap(read: Selection, written: Selection) -> bool:
    # A name in a list only says which element is meant.
    ours, theirs = (
        [tuple(key for key in path if key != EVERY) for path in each.paths if path[-1] != "name"]
        for each in (read, written)
    )
    return any(
        path[:-1] == other if path[-1] == NOTHING else path[: len(other)] == other[: len(path)]
        for path in ours
        for other in theirs
    )
