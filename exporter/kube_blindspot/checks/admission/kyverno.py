"""Kyverno's validate rules. A rule's kinds decide both what it matches and what is routed."""

import json
import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from kube_blindspot.checks.admission.enforcing import EnforcingRule, PolicyLiterals
from kube_blindspot.checks.admission.kyverno_match import (
    admits,
    excludes,
    kinds_in,
    names_request,
    reaches,
)
from kube_blindspot.checks.admission.routing import Routing, routing_of
from kube_blindspot.checks.admission.subresources import REPLICAS, Attempt, Subresource
from kube_blindspot.cluster.projection import Path
from kube_blindspot.cluster.records import Key
from kube_blindspot.cluster.refs import ObjectRef
from kube_blindspot.cluster.view import Cluster, derived
from kube_blindspot.expressions.cel import Test, read_condition, read_validations
from kube_blindspot.expressions.source_text import BOUND, Limit, names_field, numbers_in
from kube_blindspot.kube.admission.rules import NamespaceInfo, Request
from kube_blindspot.kube.admission.webhooks import VALIDATING_WEBHOOKS
from kube_blindspot.model.results import Cause, UndecidedError
from kube_blindspot.systems.kyverno.conditions import rule_out_updates
from kube_blindspot.systems.kyverno.records import (
    CLUSTER_POLICIES,
    NAMESPACED_POLICIES,
    ActionOverride,
    Description,
    PolicyRule,
)

_ANCHORS = ("", "=", "X", "^", "+", "<")


def enforcing_rules(cluster: Cluster, key: Key) -> Iterator[EnforcingRule]:
    table = cluster.table(NAMESPACED_POLICIES if key[0] else CLUSTER_POLICIES)
    policy = table.get(key)
    if policy is None or not policy.on_admission:
        return
    spec, routing = policy.spec, routing_of(cluster, VALIDATING_WEBHOOKS, "validate.kyverno.svc")
    for rule in policy.validate_rules:
        action = rule.validate.failure_action or spec.validation_failure_action
        overrides = (
            rule.validate.failure_action_overrides or spec.validation_failure_action_overrides
        )
        if "enforce" in (each.lower() for each in (action, *(o.action for o in overrides))):
            named = frozenset() if routing.hooks else _kinds_named(cluster)
            yield _EnforcingValidateRule(table.ref(policy), rule, action, overrides, routing, named)


@derived()
def _kinds_named(cluster: Cluster) -> frozenset[str]:
    """What Kyverno builds its validating webhook from."""
    return frozenset(
        kind
        for resource in (CLUSTER_POLICIES, NAMESPACED_POLICIES)
        for policy in cluster.table(resource)
        for rule in policy.validate_rules
        for kind in kinds_in(rule.match)
    )


@dataclass(frozen=True)
class _EnforcingValidateRule:
    ref: ObjectRef
    rule: PolicyRule
    action: str
    overrides: tuple[ActionOverride, ...]
    routing: Routing
    routed_kinds: frozenset[str]
    """Stands in for the webhook when that is not in sight."""

    @property
    def namespace(self) -> str:
        return self.ref.namespace

    @cached_property
    def _blocks(self) -> list[Description]:
        entries = self.rule.match.entries + self.rule.exclude.entries
        return [*(each.resources for each in entries), *self.overrides]

    @cached_property
    def literals(self) -> PolicyLiterals:
        blocks = self._blocks
        return PolicyLiterals(
            names=tuple(name for block in blocks for name in (block.name, *block.names)),
            selectors=(*(b.selector for b in blocks if b.selector), *self.routing.selectors),
            namespaces=tuple(name for block in blocks for name in block.namespaces),
            namespace_selectors=(
                *(b.namespace_selector for b in blocks if b.namespace_selector),
                *self.routing.namespace_selectors,
            ),
            numbers=numbers_in([self._limit]),
        )

    @cached_property
    def _cel(self) -> tuple[Test, ...]:
        cel = self.rule.validate.cel
        return read_validations(cel.expressions, cel.variables)

    @cached_property
    def _conditions(self) -> tuple[Test, ...]:
        return tuple(map(read_condition, self.rule.cel_preconditions))

    @cached_property
    def _jmespath(self) -> tuple[Any, Any]:
        """The conditions in JMESPath that must hold for it to refuse."""
        deny = self.rule.validate.deny
        return self.rule.preconditions, deny.get("conditions") if isinstance(deny, dict) else None

    @cached_property
    def _skips_updates(self) -> bool:
        return (
            any(map(rule_out_updates, self._jmespath))
            or any(condition.skips_updates for condition in self._conditions)
            or (bool(self._cel) and all(test.skips_updates for test in self._cel))
        )

    @cached_property
    def _may_skip_scale(self) -> bool:
        conditions = (*self._conditions, *(Test(_as_code(each)) for each in self._jmespath))
        if any(each.may_rule_out_scale or not each.applies_to("Scale") for each in conditions):
            return True
        limits = [test for test in self._cel if test.reads(REPLICAS)]
        return bool(limits) and all(t.may_skip_scale or not t.applies_to("Scale") for t in limits)

    @cached_property
    def _code(self) -> str:
        rule, validate = self.rule, self.rule.validate
        parts = [rule.preconditions, validate.deny, validate.pattern, validate.any_pattern]
        parts += [(loop.list, loop.deny, loop.pattern) for loop in validate.foreach]
        parts += [(entry.variable.jmes_path, entry.variable.value) for entry in rule.context]
        return _as_code(parts)

    @cached_property
    def _limit(self) -> Limit | None:
        """Of a rule that is only a pattern such as `spec: {replicas: "<=5"}`."""
        match self.rule.validate.pattern:
            case {"spec": dict(spec), **others} if len(spec) == 1 and not others:
                [(key, value)] = spec.items()
                found = re.fullmatch(BOUND, str(value).replace(" ", ""))
                if found and key in ("replicas", "=(replicas)") and not self.rule.preconditions:
                    return Limit(((found[1], int(found[2])),), skips_absent=key != "replicas")
        return None

    def reads(self, field: Path) -> bool:
        validate = self.rule.validate
        return (
            names_field(self._code, field, "request.object")
            or any(test.reads(field) for test in self._cel + self._conditions)
            or _has([validate.pattern], field)
            or (isinstance(validate.any_pattern, list) and _has(validate.any_pattern, field))
        )

    def view(self, namespace: NamespaceInfo) -> Hashable:
        return self.routing.view(namespace), tuple(
            reaches(block, namespace) for block in self._blocks
        )

    def sees_parent(self, subresource: Subresource) -> bool:
        kinds = kinds_in(self.rule.match)
        return any(
            names_request(kinds, subresource, request) for request in subresource.parent_requests
        )

    def refused(self, attempt: Attempt, counts: Sequence[int]) -> Iterable[int | None]:
        if not any(
            self._matches(attempt, request) and self.routing.may_send(attempt, request)
            for request in attempt.subresource.parent_requests
        ):
            return ()
        return [n for n in counts if self._limit.refuses(n)] if self._limit else (None,)

    def covers(self, attempt: Attempt) -> bool:
        subresource, count = attempt.subresource, attempt.replicas
        covered = (
            self._matches(attempt, subresource.request)
            and self.routing.may_send(attempt, subresource.request)
            and (self._limit is None or count is None or self._limit.refuses_scale(count))
        )
        if covered and subresource.scales and self._may_skip_scale:
            advice = (
                f"{self.ref} is sent {subresource}, but rule {self.rule.name} tests the kind, the "
                "subresource or a field that a Scale lacks, and so may skip it; try kubectl scale "
                "--dry-run=server"
            )
            raise UndecidedError(advice, reason="opaque_condition")
        return covered

    def bypass_causes(self, attempt: Attempt, peers: Sequence[EnforcingRule]) -> Iterator[Cause]:
        subresource, rule = attempt.subresource, f"rule {self.rule.name}"
        kind = f"{subresource.kind}/scale" if subresource.scales else subresource.kind
        routing_fix = (
            f"Kyverno asks for {subresource} once a validate rule matches UPDATE of {kind}. "
            f"With --autoUpdateWebhooks=false, add {json.dumps(subresource.rule)} yourself."
        )
        yield from self.routing.bypass_causes(attempt, routing_fix)
        if not self.routing.hooks and not names_request(
            self.routed_kinds, subresource, subresource.request
        ):
            message = f"No validate rule names {kind}, so Kyverno does not ask for {subresource}."
            yield Cause("subresource_not_routed", str(self.ref), message, routing_fix)
        if not self._matches(attempt, subresource.request) or not self.reads(
            subresource.sent_field
        ):
            block = json.dumps({"resources": {"kinds": [kind], "operations": ["UPDATE"]}})
            sent = (
                ": a Scale with spec.replicas and no labels or annotations"
                if subresource.scales
                else ""
            )
            yield Cause(
                "kind_mismatch",
                str(self.ref),
                f"In {rule}, match and exclude admit a {subresource.kind}, but not what "
                f"{subresource} sends{sent}.",
                f"Add a rule with {block} under match.any and the same limit on "
                "{{ request.object.spec.replicas || `0` }}."
                if subresource.scales
                else f"Add {block} under match.any of {rule}.",
            )
        if attempt.replicas == 0 and self._limit and self._limit.skips_absent:
            yield Cause(
                "zero_omitted",
                str(self.ref),
                f"The Scale for zero has no spec.replicas, which =(replicas) in {rule} lets pass.",
                "Write replicas without the anchor.",
            )

    def _matches(self, attempt: Attempt, request: Request) -> bool:
        namespace = attempt.namespace
        action = next((o.action for o in self.overrides if reaches(o, namespace)), self.action)
        return (
            action.lower() == "enforce"
            and not (attempt.subresource.scales and self._skips_updates)
            and admits(self.rule.match, attempt, request)
            and not excludes(self.rule.exclude, attempt, request)
        )


def _as_code(value: Any) -> str:
    """Without the quotes that JMESPath allows around a key."""
    return json.dumps(value).replace('\\"', "")


def _has(patterns: list[Any], field: Path) -> bool:
    for step in field:
        patterns = [
            value
            for pattern in patterns
            if isinstance(pattern, dict)
            for key, value in pattern.items()
            if key == step or (key.removesuffix(f"({step})") in _ANCHORS and key.endswith(")"))
        ]
    return bool(patterns)
