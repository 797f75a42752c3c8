"""Kyverno's policies and exceptions."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from kube_blindspot.cluster.records import Key, LabelledMeta, Part, Record, Timestamp
from kube_blindspot.cluster.resources import RawObject, Resource, decode_as
from kube_blindspot.cluster.selectors import LabelSelector
from kube_blindspot.expressions.cel import Expression
from kube_blindspot.kube.admission.policies import MatchResources, PolicySpec
from kube_blindspot.systems.kyverno.redaction import redact_operations, redact_values

GROUP = "kyverno.io"
_CEL_GROUP = "policies.kyverno.io"
_VARIABLE = re.compile(rb"(?<!\\)\{\{[^{}]*\}\}")
_USER_VARIABLE = re.compile(
    rb"(?<![.\w])(serviceAccountName(?:space)?|request\.(?:userInfo|roles|clusterRoles))\b"
)


class Unread(Part, frozen=True):
    """An object of which only the presence matters."""


class _OwnedFields(Part, frozen=True, rename={"spec": "f:spec"}):
    spec: Unread | None = None


class _Write(Part, frozen=True):
    time: Timestamp | None = None
    fields_v1: _OwnedFields = _OwnedFields()


class PolicyMeta(LabelledMeta, frozen=True):
    managed_fields: tuple[_Write, ...] = ()

    @property
    def spec_changed(self) -> datetime | None:
        writes = (write.time for write in self.managed_fields if write.fields_v1.spec is not None)
        return max(filter(None, (self.creation_timestamp, *writes)), default=None)


class Description(Part, frozen=True):
    kinds: tuple[str, ...] = ()
    name: str = ""
    names: tuple[str, ...] = ()
    namespaces: tuple[str, ...] = ()
    annotations: dict[str, str] = {}
    selector: LabelSelector | None = None
    namespace_selector: LabelSelector | None = None
    operations: tuple[str, ...] = ()


class MatchEntry(Part, frozen=True):
    resources: Description = Description()
    subjects: tuple[Unread, ...] = ()
    roles: tuple[str, ...] = ()
    cluster_roles: tuple[str, ...] = ()

    @property
    def user_field(self) -> str:
        named = {"roles": self.roles, "clusterRoles": self.cluster_roles, "subjects": self.subjects}
        return next((name for name, values in named.items() if values), "")


class Match(MatchEntry, frozen=True):
    any: tuple[MatchEntry, ...] = ()
    all: tuple[MatchEntry, ...] = ()

    @property
    def entries(self) -> tuple[MatchEntry, ...]:
        return self.any or self.all or (self,)


class Reference(Part, frozen=True):
    api_version: str = ""
    kind: str = ""
    namespace: str = ""
    name: str = ""


class MutateTarget(Reference, frozen=True):
    selector: LabelSelector | None = None
    context: tuple[Unread, ...] = ()
    preconditions: Any = None


class Mutate(Part, frozen=True):
    targets: tuple[MutateTarget, ...] = ()
    mutate_existing_on_policy_update: bool | None = None
    patch_strategic_merge: Any = None
    patches_json6902: str = ""
    foreach: tuple[Unread, ...] = ()


class Generate(Reference, frozen=True):
    """Without `data`, which may be a Secret's."""

    generate_existing: bool | None = None
    clone: Reference = Reference()
    clone_list: Description = Description()
    foreach: tuple[Unread, ...] = ()


class ActionOverride(Description, frozen=True):
    action: str = ""


class _Cel(Part, frozen=True):
    expressions: tuple[Expression, ...] = ()
    variables: tuple[Expression, ...] = ()


class _Variable(Part, frozen=True):
    jmes_path: str = ""
    value: Any = None


class _Context(Part, frozen=True):
    """API calls are left out: their headers may hold a token."""

    variable: _Variable = _Variable()


class _Loop(Part, frozen=True):
    list: str = ""
    deny: Any = None
    pattern: Any = None


class _Validate(Part, frozen=True):
    failure_action: str = ""
    failure_action_overrides: tuple[ActionOverride, ...] = ()
    pattern: Any = None
    any_pattern: Any = None
    deny: Any = None
    foreach: tuple[_Loop, ...] = ()
    cel: _Cel = _Cel()


class PolicyRule(Part, frozen=True):
    name: str = ""
    match: Match = Match()
    exclude: Match = Match()
    context: tuple[_Context, ...] = ()
    preconditions: Any = None
    cel_preconditions: tuple[Expression, ...] = ()
    validate: _Validate = _Validate()
    mutate: Mutate = Mutate()
    generate: Generate = Generate()


class _WebhookConfiguration(Part, frozen=True):
    match_conditions: tuple[Unread, ...] = ()


class _PolicySpec(Part, frozen=True):
    rules: tuple[PolicyRule, ...] = ()
    admission: bool = True
    validation_failure_action: str = ""
    validation_failure_action_overrides: tuple[ActionOverride, ...] = ()
    apply_rules: str = ""
    mutate_existing_on_policy_update: bool = False
    generate_existing: bool = False
    generate_existing_on_policy_update: bool = False
    webhook_configuration: _WebhookConfiguration = _WebhookConfiguration()


class Policy(Record, frozen=True):
    metadata: PolicyMeta
    spec: _PolicySpec = _PolicySpec()
    user_variables: tuple[str, ...] = ()
    """Not an API field: noted on arrival, because most of the text they occur in is dropped."""

    @property
    def on_admission(self) -> bool:
        return self.spec.admission

    @property
    def validate_rules(self) -> list[PolicyRule]:
        return [rule for rule in self.spec.rules if rule.validate != _Validate()]


def _note_user_variables(raw: RawObject) -> RawObject:
    top = decode_as(dict[str, msgspec.Raw], raw)
    variables = b" ".join(_VARIABLE.findall(bytes(top.get("spec", b""))))
    found = sorted({name.decode() for name in _USER_VARIABLE.findall(variables)})
    return msgspec.json.encode({**top, "userVariables": found}) if found else raw


def _redact(policy: Policy) -> Policy:
    return replace(
        policy, spec=replace(policy.spec, rules=tuple(map(_redact_rule, policy.spec.rules)))
    )


def _redact_rule(rule: PolicyRule) -> PolicyRule:
    """Of a rule that validates, the conditions are read. Of any other, only that it has some."""
    if rule.validate != _Validate():
        return rule
    mutate, operations = rule.mutate, rule.mutate.patches_json6902
    targets = (replace(t, preconditions=redact_values(t.preconditions)) for t in mutate.targets)
    mutate = replace(
        mutate,
        targets=tuple(targets),
        patch_strategic_merge=redact_values(mutate.patch_strategic_merge),
        patches_json6902=operations and redact_operations(operations),
    )
    context = tuple(_Context() for _ in rule.context)
    preconditions = redact_values(rule.preconditions)
    return replace(rule, mutate=mutate, context=context, preconditions=preconditions)


class _Switch(Part, frozen=True):
    enabled: bool = False


class _AdmissionSwitch(Part, frozen=True):
    enabled: bool = True


class _Evaluation(Part, frozen=True):
    admission: _AdmissionSwitch = _AdmissionSwitch()
    mutate_existing: _Switch = _Switch()
    generate_existing: _Switch = _Switch()
    mode: str = "Kubernetes"


class _TargetConstraints(MatchResources, frozen=True):
    expression: str = ""


class _CelSpec(PolicySpec, frozen=True):
    evaluation: _Evaluation = _Evaluation()
    validation_actions: tuple[str, ...] = ()
    target_match_constraints: _TargetConstraints = _TargetConstraints()


class CelPolicy(Record, frozen=True):
    metadata: PolicyMeta
    spec: _CelSpec = _CelSpec()

    @property
    def on_admission(self) -> bool:
        return self.spec.evaluation.admission.enabled and self.spec.evaluation.mode != "JSON"


def _without_code(policy: CelPolicy) -> CelPolicy:
    """Only a ValidatingPolicy's code is read. That of the others may hold a Secret's data."""
    spec = replace(policy.spec, match_conditions=(), variables=(), validations=())
    return replace(policy, spec=spec)


class _Excepted(Part, frozen=True):
    policy_name: str = ""
    rule_names: tuple[str, ...] = ()


class _ExceptionSpec(Part, frozen=True):
    exceptions: tuple[_Excepted, ...] = ()
    match: Match = Match()
    conditions: Unread | None = None


class PolicyException(Record, frozen=True):
    spec: _ExceptionSpec = _ExceptionSpec()


def _classic(kind: str, plural: str) -> Resource[Policy]:
    namespaced = kind == "Policy"
    return Resource(
        GROUP, kind, plural, Policy, "v1", namespaced, prepare=_note_user_variables, redact=_redact
    )


def _cel(action: str) -> Iterator[Resource[CelPolicy]]:
    slim = None if action == "Validating" else _without_code
    for scope in ("", "Namespaced"):
        kind, plural = f"{scope}{action}Policy", f"{scope}{action}Policies".lower()
        yield Resource(_CEL_GROUP, kind, plural, CelPolicy, namespaced=bool(scope), slim=slim)


CLUSTER_POLICIES = _classic("ClusterPolicy", "clusterpolicies")
NAMESPACED_POLICIES = _classic("Policy", "policies")
VALIDATING_POLICIES, NAMESPACED_VALIDATING_POLICIES = _cel("Validating")
BACKGROUND_POLICIES: tuple[Resource[Any], ...] = (
    CLUSTER_POLICIES,
    NAMESPACED_POLICIES,
    *_cel("Mutating"),
    *_cel("Generating"),
)
"""The kinds that can mutate or generate, and so give the background controller work."""
POLICIES: dict[str, Resource[Any]] = {
    resource.kind: resource
    for resource in (*BACKGROUND_POLICIES, *_cel("Validating"), *_cel("ImageValidating"))
}
"""Every kind of policy that Kyverno's webhooks serve."""
EXCEPTIONS = Resource(GROUP, "PolicyException", "policyexceptions", PolicyException, version="v2")


class PolicyId(NamedTuple):
    kind: str
    namespace: str
    name: str

    @property
    def key(self) -> Key:
        return self.namespace, self.name

    def __str__(self) -> str:
        return "/".join(filter(None, self))


class RuleId(NamedTuple):
    policy: PolicyId
    name: str
    """Empty for a CEL policy, which is one rule."""

    def __str__(self) -> str:
        return f"{self.policy} rule {self.name}" if self.name else str(self.policy)
