"""Reads each rule of either policy family into one shape, without looking at any trigger."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from kube_blindspot.checks.kyverno import causes
from kube_blindspot.checks.kyverno.effects import Effect, generates, parse_effect
from kube_blindspot.cluster.kinds import API_KINDS
from kube_blindspot.cluster.view import Cluster, derived
from kube_blindspot.expressions.wildcards import any_matches, has_wildcard, wildcard_match
from kube_blindspot.kube.admission.policies import MatchResources, NamedRule
from kube_blindspot.model.results import Cause, UndecidedError
from kube_blindspot.systems.kyverno.installation import configuration, installation
from kube_blindspot.systems.kyverno.kinds import KindSelector
from kube_blindspot.systems.kyverno.matching import Block, Blocks, parse_blocks
from kube_blindspot.systems.kyverno.objects import Served, resolve
from kube_blindspot.systems.kyverno.records import (
    BACKGROUND_POLICIES,
    POLICIES,
    CelPolicy,
    Description,
    Policy,
    PolicyId,
    PolicyRule,
    RuleId,
)

_NO_KIND = KindSelector("", "", "")


@dataclass(frozen=True)
class Rule:
    id: RuleId
    revision: tuple[str, int]
    changed: datetime | None
    action: str
    """`mutate`, `generate`, or empty for a rule that only runs on admission."""
    on_existing: bool
    """Whether background passes are meant to run it."""
    match: Blocks
    exclude: Blocks
    kinds: tuple[Served, ...] = ()
    """The trigger kinds to watch. For an admission-only rule, only those that are filtered."""
    gaps: tuple[tuple[str, str], ...] = ()
    """Why it may have triggers of other kinds too: an unjudged reason, and advice."""
    effect: Effect | None = None
    undecidable: str = ""
    """Why there is no `effect`."""
    condition: str = ""
    """What may make Kyverno skip a trigger that matches."""
    always_requests: bool = True
    """Whether every pass makes a request for a reachable trigger, whatever `condition` says."""
    filtered: bool = True
    """Whether resourceFilters may hide the objects that `match` selects."""
    blockers: tuple[Cause, ...] = ()
    """Those that stop every pass."""

    @property
    def cel(self) -> bool:
        return POLICIES[self.id.policy.kind].record is CelPolicy


def policy_ids(cluster: Cluster) -> Iterator[PolicyId]:
    for resource in BACKGROUND_POLICIES:
        keys = cluster.table(resource).keys()
        yield from (PolicyId(resource.kind, *key) for key in keys)


def rule_ids(cluster: Cluster) -> Iterator[RuleId]:
    for policy in policy_ids(cluster):
        yield from (RuleId(policy, name) for name in rules_of(cluster, policy))


def find_rule(cluster: Cluster, rule: RuleId) -> Rule | None:
    return rules_of(cluster, rule.policy).get(rule.name)


@derived()
def rules_of(cluster: Cluster, named: PolicyId) -> dict[str, Rule]:
    policy = cluster.table(POLICIES[named.kind]).get(named.key)
    if policy is None or policy.deleting:
        return {}
    if isinstance(policy, CelPolicy):
        return {"": _with_kinds(cluster, _cel_rule(cluster, named, policy))}
    blockers = tuple(_user_info(policy))
    return {
        rule.name: _classic_rule(cluster, named, policy, rule, blockers)
        for rule in policy.spec.rules
    }


def _classic_rule(
    cluster: Cluster, named: PolicyId, policy: Policy, spec: PolicyRule, blockers: tuple[Cause, ...]
) -> Rule:
    kyverno = installation(cluster)
    action = "generate" if generates(spec) else "mutate" if spec.mutate.targets else ""
    match = parse_blocks(spec.match, "match", loose_versions=kyverno.loose_versions)
    flag = _flag(policy, spec, action, old_spelling=bool(kyverno.within((1,), (1, 13))))
    conditions = {
        "it has matchConditions": policy.spec.webhook_configuration.match_conditions,
        "it loads context": spec.context,
        "it has preconditions": spec.preconditions,
        "applyRules is One": policy.spec.apply_rules == "One" and spec != policy.spec.rules[0],
        "it matches on who made the request": any(block.user_field for block in match.blocks),
    }
    held = [name for name, present in conditions.items() if present]
    rule = Rule(
        RuleId(named, spec.name),
        (policy.metadata.uid, policy.metadata.generation),
        policy.metadata.spec_changed,
        action,
        flag and _can_match_existing(match),
        match,
        parse_blocks(spec.exclude, "exclude", loose_versions=kyverno.loose_versions),
        condition=held[0] if held else "",
        # A generate request is made before its preconditions are tested.
        always_requests=not held or (action, held) == ("generate", ["it has preconditions"]),
        blockers=blockers,
    )
    rule = _with_kinds(cluster, rule)
    if not rule.kinds:
        return rule
    try:
        return replace(rule, effect=parse_effect(cluster, spec, named.namespace, [*rule.kinds]))
    except UndecidedError as error:
        return replace(rule, undecidable=str(error))


def _flag(policy: Policy, rule: PolicyRule, action: str, *, old_spelling: bool) -> bool:
    spec = policy.spec
    if action == "generate":
        own = rule.generate.generate_existing
        shared = spec.generate_existing or (
            old_spelling and spec.generate_existing_on_policy_update
        )
    else:
        own = rule.mutate.mutate_existing_on_policy_update
        shared = spec.mutate_existing_on_policy_update
    return bool(action) and (shared if own is None else own)


def _can_match_existing(match: Blocks) -> bool:
    able = [
        block.leaves_objects
        and (not block.kinds or any(wildcard_match(k.subresource, "") for k in block.kinds))
        for block in match.blocks
    ]
    return all(able) if match.need_all else any(able)


def _user_info(policy: Policy) -> Iterator[Cause]:
    for rule in policy.spec.rules:
        for field, match in (("match", rule.match), ("exclude", rule.exclude)):
            for block in parse_blocks(match, field, loose_versions=False).blocks:
                if block.user_field:
                    yield causes.user_info(f"{rule.name}: {block.path}.{block.user_field}")
    if not any(rule.mutate.targets for rule in policy.spec.rules):
        yield from map(causes.user_info, policy.user_variables)


def _with_kinds(cluster: Cluster, rule: Rule) -> Rule:
    selectors = {selector for block in rule.match.blocks for selector in block.kinds}
    if not rule.on_existing:
        selectors = {s for s in selectors if _is_filtered_by_bare_kind(cluster, rule, s)}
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


def shows_intent(cluster: Cluster, rule: Rule, kind: str) -> bool:
    """The CEL types cannot leave the group out, so theirs counts only beside a core namesake."""
    return not rule.cel or bool(resolve(cluster, KindSelector("", "*", kind)))


def _is_filtered_by_bare_kind(cluster: Cluster, rule: Rule, selector: KindSelector) -> bool:
    if selector.group in ("", "*") or not shows_intent(cluster, rule, selector.kind):
        return False
    return any(entry.is_bare_kind_of(selector) for entry in configuration(cluster).filters)


def _cel_rule(cluster: Cluster, named: PolicyId, policy: CelPolicy) -> Rule:
    spec, mutates = policy.spec, "Mutating" in named.kind
    targets = spec.target_match_constraints
    switch = spec.evaluation.mutate_existing if mutates else spec.evaluation.generate_existing
    # A mutating pass goes straight to the targets, unless an expression derives them.
    direct = switch.enabled and mutates and bool(targets.resource_rules) and not targets.expression
    field = "spec.targetMatchConstraints" if direct else "spec.matchConstraints"
    constraints = targets if direct else spec.match_constraints
    kyverno = installation(cluster)
    rule = Rule(
        RuleId(named, ""),
        (policy.metadata.uid, policy.metadata.generation),
        policy.metadata.spec_changed,
        "mutate" if mutates else "generate",
        False,
        Blocks(),
        Blocks(),
        undecidable="it is written in CEL",
        filtered=kyverno.within((1, 19)) is not False and not targets.expression,
        always_requests=not mutates or (bool(kyverno.within((1, 19))) and not targets.expression),
    )
    if not (switch.enabled or spec.evaluation.admission.enabled):
        return rule
    selection = Description(
        selector=constraints.object_selector, namespace_selector=constraints.namespace_selector
    )
    included, excluded = constraints.resource_rules, constraints.exclude_resource_rules
    match = _cel_blocks(cluster, f"{field}.resourceRules", included, selection)
    exclude = _cel_blocks(cluster, f"{field}.excludeResourceRules", excluded, Description())
    if not switch.enabled:
        # On admission, every version applies the filters before it looks at a policy.
        return replace(rule, match=match, exclude=exclude, filtered=True)
    too_old = mutates and kyverno.within((1,), (1, 19))
    return replace(
        rule,
        on_existing=_can_match_existing(match),
        match=match,
        exclude=exclude,
        gaps=tuple(_cel_gaps(cluster, constraints, match)),
        blockers=(causes.no_mutating_pass(kyverno),) if too_old else (),
    )


def _cel_blocks(
    cluster: Cluster, field: str, rules: tuple[NamedRule, ...], selection: Description
) -> Blocks:
    blocks = []
    for position, rule in enumerate(rules):
        kinds = tuple(
            KindSelector(kind.group, version, kind.kind)
            for kind in sorted(cluster.table(API_KINDS), key=lambda kind: kind.key)
            if kind.plural in rule.resources and any_matches(rule.api_groups, kind.group)
            for version in rule.api_versions
        )
        resources = Description(
            names=rule.resource_names,
            selector=selection.selector,
            namespace_selector=selection.namespace_selector,
            operations=() if "*" in rule.operations else rule.operations,
        )
        if not all("/" in resource for resource in rule.resources):
            # A block without kinds would match every kind.
            blocks.append(Block(f"{field}[{position}]", kinds or (_NO_KIND,), resources))
    return Blocks(tuple(blocks))


def _cel_gaps(
    cluster: Cluster, constraints: MatchResources, match: Blocks
) -> Iterator[tuple[str, str]]:
    if any("*" in rule.resources for rule in constraints.resource_rules):
        yield "wildcard_kind", "Name the resources that it should match."
    elif any(_NO_KIND in b.kinds for b in match.blocks) and not cluster.table(API_KINDS).known:
        yield "kind_unreadable", "The files lack a kind that it matches. Add its objects."
