"""Kyverno's policies and exceptions."""

import re
from datetime import datetime
from typing import Any, NamedTuple

import msgspec

from kube_blindspot.cluster.records import Key, LabelledMeta, Part, Record, Timestamp
from kube_blindspot.cluster.resources import RawObject, Resource, decode_as
from kube_blindspot.cluster.selectors import LabelSelector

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


class PolicyRule(Part, frozen=True):
    name: str = ""
    match: Match = Match()
    exclude: Match = Match()
    context: tuple[Unread, ...] = ()
    preconditions: Any = None
    mutate: Mutate = Mutate()
    generate: Generate = Generate()


class _WebhookConfiguration(Part, frozen=True):
    match_conditions: tuple[Unread, ...] = ()


class _PolicySpec(Part, frozen=True):
    rules: tuple[PolicyRule, ...] = ()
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


def _note_user_variables(raw: RawObject) -> RawObject:
    top = decode_as(dict[str, msgspec.Raw], raw)
    variables = b" ".join(_VARIABLE.findall(bytes(top.get("spec", b""))))
    found = sorted({name.decode() for name in _USER_VARIABLE.findall(variables)})
    return msgspec.json.encode({**top, "userVariables": found}) if found else raw


class ResourceRule(Part, frozen=True):
    api_groups: tuple[str, ...] = ()
    api_versions: tuple[str, ...] = ()
    resources: tuple[str, ...] = ()
    resource_names: tuple[str, ...] = ()
    operations: tuple[str, ...] = ()


class Constraints(Part, frozen=True):
    resource_rules: tuple[ResourceRule, ...] = ()
    exclude_resource_rules: tuple[ResourceRule, ...] = ()
    object_selector: LabelSelector | None = None
    namespace_selector: LabelSelector | None = None
    expression: str = ""


class _Switch(Part, frozen=True):
    enabled: bool = False


class _AdmissionSwitch(Part, frozen=True):
    enabled: bool = True


class _Evaluation(Part, frozen=True):
    admission: _AdmissionSwitch = _AdmissionSwitch()
    mutate_existing: _Switch = _Switch()
    generate_existing: _Switch = _Switch()


class _CelSpec(Part, frozen=True):
    evaluation: _Evaluation = _Evaluation()
    match_constraints: Constraints = Constraints()
    target_match_constraints: Constraints = Constraints()


class CelPolicy(Record, frozen=True):
    metadata: PolicyMeta
    spec: _CelSpec = _CelSpec()


class _Excepted(Part, frozen=True):
    policy_name: str = ""
    rule_names: tuple[str, ...] = ()


class _ExceptionSpec(Part, frozen=True):
    exceptions: tuple[_Excepted, ...] = ()
    match: Match = Match()
    conditions: Unread | None = None


class PolicyException(Record, frozen=True):
    spec: _ExceptionSpec = _ExceptionSpec()


def _cel(kind: str) -> Resource[CelPolicy]:
    plural = kind.lower().removesuffix("y") + "ies"
    return Resource(_CEL_GROUP, kind, plural, CelPolicy, namespaced=kind.startswith("Namespaced"))


_POLICIES: tuple[Resource[Any], ...] = (
    Resource(
        GROUP,
        "ClusterPolicy",
        "clusterpolicies",
        Policy,
        namespaced=False,
        prepare=_note_user_variables,
    ),
    Resource(GROUP, "Policy", "policies", Policy, prepare=_note_user_variables),
    _cel("MutatingPolicy"),
    _cel("NamespacedMutatingPolicy"),
    _cel("GeneratingPolicy"),
    _cel("NamespacedGeneratingPolicy"),
)
POLICIES = {resource.kind: resource for resource in _POLICIES}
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
