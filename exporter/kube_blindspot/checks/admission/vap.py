"""ValidatingAdmissionPolicies, and Kyverno's ValidatingPolicies, which have their shape."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from kube_blindspot.checks.admission.enforcing import EnforcingRule, PolicyLiterals
from kube_blindspot.checks.admission.subresources import (
    EPHEMERAL_CONTAINERS,
    REPLICAS,
    Attempt,
    Subresource,
)
from kube_blindspot.checks.admission.vap_advice import COUNT, Unrouted, second_policy
from kube_blindspot.cluster.projection import Path
from kube_blindspot.cluster.records import Key
from kube_blindspot.cluster.refs import ObjectRef
from kube_blindspot.cluster.view import Cluster
from kube_blindspot.expressions.cel import Test, read_condition, read_validations
from kube_blindspot.expressions.source_text import numbers_in
from kube_blindspot.kube.admission.policies import (
    BINDINGS,
    POLICIES,
    AdmissionPolicy,
    MatchResources,
    PolicySpec,
    by_denying_policy,
)
from kube_blindspot.kube.admission.rules import NamespaceInfo, Request
from kube_blindspot.model.results import Cause, UndecidedError
from kube_blindspot.systems.gatekeeper.records import is_generated
from kube_blindspot.systems.kyverno.records import (
    NAMESPACED_VALIDATING_POLICIES,
    VALIDATING_POLICIES,
)


def enforcing_rules(cluster: Cluster, key: Key) -> Iterator[EnforcingRule]:
    policies, bindings = cluster.table(POLICIES), cluster.table(BINDINGS)
    policy = policies.get(key)
    # A copy is judged with the constraint or the policy that it was made from.
    if policy is None or is_generated(policy) or _is_kyvernos_copy(policy):
        return
    denying = sorted(bindings.where(by_denying_policy, policy.name), key=lambda each: each.name)
    if denying or not bindings.known:
        bound = tuple((bindings.ref(each), each.spec.match_resources) for each in denying)
        yield _EnforcingPolicy(policies.ref(policy), policy.spec, bound)


def _is_kyvernos_copy(policy: AdmissionPolicy) -> bool:
    return any(owner.kind == VALIDATING_POLICIES.kind for owner in policy.metadata.owner_references)


def kyverno_enforcing_rules(cluster: Cluster, key: Key) -> Iterator[EnforcingRule]:
    """Such a policy is its own binding, and Kyverno routes what its constraints name."""
    table = cluster.table(NAMESPACED_VALIDATING_POLICIES if key[0] else VALIDATING_POLICIES)
    policy = table.get(key)
    if policy is None or not policy.spec.evaluation.admission.enabled:
        return
    if "Deny" in (policy.spec.validation_actions or ("Deny",)):
        yield _EnforcingPolicy(
            table.ref(policy), policy.spec, ((table.ref(policy), MatchResources()),)
        )


@dataclass(frozen=True)
class _EnforcingPolicy:
    ref: ObjectRef
    spec: PolicySpec
    bindings: tuple[tuple[ObjectRef, MatchResources], ...]
    """Empty when bindings are unknown."""

    @property
    def namespace(self) -> str:
        return self.ref.namespace

    @cached_property
    def _validations(self) -> tuple[Test, ...]:
        return read_validations(self.spec.validations, self.spec.variables)

    @cached_property
    def _conditions(self) -> tuple[Test, ...]:
        return tuple(map(read_condition, self.spec.match_conditions))

    @cached_property
    def literals(self) -> PolicyLiterals:
        matches = [self.spec.match_constraints, *(match for _, match in self.bindings)]
        rules = [rule for m in matches for rule in m.resource_rules + m.exclude_resource_rules]
        return PolicyLiterals(
            names=tuple(name for rule in rules for name in rule.resource_names),
            selectors=tuple(filter(None, (match.object_selector for match in matches))),
            namespace_selectors=tuple(filter(None, (m.namespace_selector for m in matches))),
            numbers=numbers_in(test.limit for test in self._validations),
        )

    def reads(self, field: Path) -> bool:
        return any(test.reads(field) for test in self._validations) or self._is_conditional_on(
            field
        )

    def _is_conditional_on(self, field: Path) -> bool:
        return bool(self._validations) and any(each.reads(field) for each in self._conditions)

    def view(self, namespace: NamespaceInfo) -> Hashable:
        return tuple(namespace.is_selected(each) for each in self.literals.namespace_selectors)

    def sees_parent(self, subresource: Subresource) -> bool:
        rules = self.spec.match_constraints.resource_rules
        return any(
            r.matches(each, equivalent=True) for r in rules for each in subresource.parent_requests
        )

    def refused(self, attempt: Attempt, counts: Sequence[int]) -> Iterable[int | None]:
        subresource = attempt.subresource
        tests = self._tests(subresource.field, subresource.kind)
        if not tests or not self._bound(attempt, *subresource.parent_requests):
            return ()
        if not self.bindings:
            advice = "add the ValidatingAdmissionPolicyBindings, which say where it is enforced"
            raise UndecidedError(advice, reason="bindings_unknown")
        limits = [test.limit for test in tests if test.limit]
        named = [count for count in counts if any(limit.refuses(count) for limit in limits)]
        return named if len(limits) == len(tests) else [*named, None]

    def covers(self, attempt: Attempt) -> bool:
        subresource = attempt.subresource
        if not self.bindings or not self._bound(attempt, subresource.request):
            return False
        tests = self._tests(
            subresource.sent_field, "Scale" if subresource.scales else subresource.kind
        )
        tests = [test for test in tests if self._refuses_scale(test, attempt.replicas)]
        if subresource.scales and tests and self._may_skip_scale(tests):
            advice = (
                f"{self.ref} is sent {subresource}, but it tests the kind, the subresource or a "
                "field that a Scale lacks. Try it with kubectl scale --dry-run=server."
            )
            raise UndecidedError(advice, reason="opaque_condition")
        return bool(tests)

    def bypass_causes(self, attempt: Attempt, peers: Sequence[EnforcingRule]) -> Iterator[Cause]:
        subresource = attempt.subresource
        unrouted = Unrouted(self.ref, self.spec, attempt)
        yield from unrouted.causes(self.ref, "matchConstraints", self.spec.match_constraints)
        bound = [
            b
            for b in self.bindings
            if any(_matches(b[1], attempt, r) for r in subresource.parent_requests)
        ]
        if not any(_matches(match, attempt, subresource.request) for _, match in bound):
            for ref, match in bound:
                yield from unrouted.causes(ref, "matchResources", match)
        if subresource.scales:
            yield from self._scale_mismatches(attempt)

    def _scale_mismatches(self, attempt: Attempt) -> Iterator[Cause]:
        subresource, count = attempt.subresource, attempt.replicas
        tests = self._tests(REPLICAS, "Scale")
        skips_zero = count == 0 and not any(
            self._refuses_scale(test, 0)
            for test in tests or self._tests(subresource.field, subresource.kind)
        )
        if skips_zero:
            yield Cause(
                "zero_omitted",
                str(self.ref),
                "The Scale for zero has no spec.replicas, which the policy lets pass.",
                f"Compare {COUNT}, and remove any other has() test of the field.",
            )
        if not tests or (count and not any(self._refuses_scale(test, count) for test in tests)):
            yield Cause(
                "kind_mismatch",
                str(self.ref),
                f"The policy limits {'.'.join(subresource.field)} of a {subresource.kind}, but "
                f"{subresource} sends an autoscaling/v1 Scale with spec.replicas.",
                second_policy(subresource),
            )

    def _bound(self, attempt: Attempt, *requests: Request) -> bool:
        constraints = self.spec.match_constraints
        return bool(constraints.resource_rules) and any(
            _matches(constraints, attempt, request)
            and (not self.bindings or any(_matches(m, attempt, request) for _, m in self.bindings))
            for request in requests
        )

    def _tests(self, field: Path, kind: str) -> list[Test]:
        def runs(test: Test) -> bool:
            # A limit on replicas that an update of the object passes is not one that /scale evades.
            only_on_create = test.skips_updates and field != EPHEMERAL_CONTAINERS
            return test.applies_to(kind) and not only_on_create

        if not all(map(runs, self._conditions)):
            return []
        tests = list(filter(runs, self._validations))
        reading = [test for test in tests if test.reads(field)]
        if reading or not self._is_conditional_on(field):
            return reading
        return [replace(test, limit=None) for test in tests]

    def _refuses_scale(self, test: Test, count: int | None) -> bool:
        if test.limit is None or count is None:
            return True
        # Reading the absent field is an error, which only `Fail` turns into a refusal.
        return test.limit.refuses_scale(count) and (count > 0 or self.spec.failure_policy == "Fail")

    def _may_skip_scale(self, tests: list[Test]) -> bool:
        return all(test.may_skip_scale for test in tests) or any(
            condition.may_rule_out_scale for condition in self._conditions
        )


def _matches(match: MatchResources, attempt: Attempt, request: Request) -> bool:
    return (
        match.lists(request, attempt.name)
        and not match.excludes(request, attempt.name)
        and attempt.namespace.is_selected(match.namespace_selector)
        and match.selects_object(attempt.labels_in(request))
    )
