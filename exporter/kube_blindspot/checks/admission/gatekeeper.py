"""Gatekeeper's constraints, each with the source of its template."""

import json
import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from kube_blindspot.checks.admission.doors import Attempt, Door, Place, all_doors
from kube_blindspot.checks.admission.findings import UndecidedError
from kube_blindspot.checks.admission.guards import Clues, Guard
from kube_blindspot.checks.admission.hooks import Routing, routing_of, selects_place
from kube_blindspot.checks.admission.limits import names_field, plain_code, quotes
from kube_blindspot.checks.kyverno.kinds import wildcard_match
from kube_blindspot.checks.model import Cause
from kube_blindspot.checks.routing.crds import Names
from kube_blindspot.checks.routing.rules import Request
from kube_blindspot.checks.routing.webhooks import VALIDATING_WEBHOOKS
from kube_blindspot.cluster.projection import Path
from kube_blindspot.cluster.records import Key, Part, Record
from kube_blindspot.cluster.refs import ObjectRef
from kube_blindspot.cluster.resources import Resource
from kube_blindspot.cluster.selectors import LabelSelector
from kube_blindspot.cluster.view import Cluster, derived

CONSTRAINT_GROUP = "constraints.gatekeeper.sh"
_WEBHOOK = "validation.gatekeeper.sh"
_OBJECT_GET = re.compile(r"object\.get\(([\w.]++), *+(\"\w++\"|\[[\w\", ]*+\])")


class _Code(Part, frozen=True):
    engine: str = ""
    source: Any = None


class _Target(Part, frozen=True):
    rego: str = ""
    libs: tuple[str, ...] = ()
    code: tuple[_Code, ...] = ()


class _CrdSpec(Part, frozen=True):
    names: Names = Names()


class _Crd(Part, frozen=True):
    spec: _CrdSpec = _CrdSpec()


class _TemplateSpec(Part, frozen=True):
    crd: _Crd = _Crd()
    targets: tuple[_Target, ...] = ()


class Template(Record, frozen=True):
    spec: _TemplateSpec = _TemplateSpec()


class _Kinds(Part, frozen=True):
    api_groups: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()


class _Match(Part, frozen=True):
    kinds: tuple[_Kinds, ...] = ()
    scope: str = "*"
    name: str = ""
    namespaces: tuple[str, ...] = ()
    excluded_namespaces: tuple[str, ...] = ()
    label_selector: LabelSelector = LabelSelector()
    namespace_selector: LabelSelector = LabelSelector()

    def names(self, group: str, kind: str) -> bool:
        return not self.kinds or any(
            {"*", group} & set(entry.api_groups or "*") and {"*", kind} & set(entry.kinds or "*")
            for entry in self.kinds
        )

    def reaches(self, place: Place) -> bool:
        if not place.name:
            return self.scope != "Namespaced"
        return (
            self.scope != "Cluster"
            and any(wildcard_match(each, place.name) for each in self.namespaces or "*")
            and not any(wildcard_match(each, place.name) for each in self.excluded_namespaces)
            and selects_place(self.namespace_selector, place)
        )

    def matches(self, attempt: Attempt, request: Request) -> bool:
        door, is_scale = attempt.door, request.subresource == "scale"
        return (
            (self.names("autoscaling", "Scale") if is_scale else self.names(door.group, door.kind))
            and self.reaches(attempt.place)
            and wildcard_match(self.name or "*", attempt.name)
            and self.label_selector.matches(attempt.labels_in(request))
        )


class _Point(Part, frozen=True):
    name: str = ""


class _ScopedAction(Part, frozen=True):
    action: str = ""
    enforcement_points: tuple[_Point, ...] = ()


class _ConstraintSpec(Part, frozen=True):
    enforcement_action: str = ""
    scoped_enforcement_actions: tuple[_ScopedAction, ...] = ()
    match: _Match = _Match()

    @property
    def denies(self) -> bool:
        if self.enforcement_action != "scoped":
            return self.enforcement_action in ("", "deny")
        return any(
            scoped.action == "deny" and point.name in ("*", _WEBHOOK)
            for scoped in self.scoped_enforcement_actions
            for point in scoped.enforcement_points
        )


class Constraint(Record, frozen=True):
    spec: _ConstraintSpec = _ConstraintSpec()


TEMPLATES = Resource(
    "templates.gatekeeper.sh",
    "ConstraintTemplate",
    "constrainttemplates",
    Template,
    namespaced=False,
)


def guards_of(cluster: Cluster, key: Key) -> Iterator[Guard]:
    """The constraints of one template. They are watched only if it names a field with a door."""
    kind, code = _read_template(cluster, key)
    if not kind.isalnum() or not any(names_field(code, door.field) for door in all_doors(cluster)):
        return
    table = cluster.table(
        Resource(CONSTRAINT_GROUP, kind, kind.lower(), Constraint, "v1beta1", namespaced=False)
    )
    routing = routing_of(cluster, VALIDATING_WEBHOOKS, _WEBHOOK)
    for constraint in sorted(table, key=lambda each: each.name):
        if constraint.spec.denies:
            yield _ConstraintGuard(table.ref(constraint), constraint.spec.match, code, routing)


@derived()
def _read_template(cluster: Cluster, key: Key) -> tuple[str, str]:
    template = cluster.table(TEMPLATES).get(key)
    if template is None:
        return "", ""
    parts = []
    for target in template.spec.targets:
        parts += [plain_code(rego, "#") for rego in (target.rego, *target.libs)]
        for code in target.code:
            comment = "#" if code.engine == "Rego" else "//"
            parts += [plain_code(text, comment) for text in _texts(code.source)]
    dotted = _OBJECT_GET.sub(lambda get: ".".join(re.findall(r"\w+", get[0])[2:]), "\n".join(parts))
    return template.spec.crd.spec.names.kind, dotted


def _texts(source: Any) -> Iterator[str]:
    pending = [source]
    for part in pending:
        if isinstance(part, str):
            yield part
        elif isinstance(part, list):
            pending += part
        elif isinstance(part, dict):
            pending += [value for key, value in part.items() if not key.startswith("message")]


@dataclass(frozen=True)
class _ConstraintGuard:
    ref: ObjectRef
    match: _Match
    code: str
    routing: Routing
    home = ""

    @cached_property
    def clues(self) -> Clues:
        return Clues(
            names=(self.match.name,),
            selectors=(self.match.label_selector, *self.routing.selectors),
            namespaces=self.match.namespaces,
            namespace_selectors=(self.match.namespace_selector, *self.routing.namespace_selectors),
        )

    def reads(self, field: Path) -> bool:
        return names_field(self.code, field)

    def view(self, place: Place) -> Hashable:
        return self.routing.view(place), self.match.reaches(place)

    def sees_parent(self, door: Door) -> bool:
        return self.match.names(door.group, door.kind) and self.routing.may_route_parent(door)

    def refused(self, attempt: Attempt, counts: Sequence[int]) -> Iterable[int | None]:
        requests = attempt.door.parent_requests
        if self.match.matches(attempt, requests[0]) and self.routing.may_send(attempt, *requests):
            self.routing.require_installed()
            yield None

    def covers(self, attempt: Attempt) -> bool:
        door = attempt.door
        if not self.match.matches(attempt, door.request):
            return False
        if not self.routing.sends_subresource(attempt):
            return False
        if door.scales and quotes(self.code, door.kind) and not quotes(self.code, "Scale"):
            advice = (
                f"{self.ref} is sent {door}, but its template names {door.kind} and not Scale; "
                "try kubectl scale --dry-run=server"
            )
            raise UndecidedError("opaque_condition", advice)
        return True

    def shut_gates(self, attempt: Attempt, peers: Sequence[Guard]) -> Iterator[Cause]:
        door = attempt.door
        yield from self.routing.shut_gates(attempt)
        if not door.scales or any(
            isinstance(peer, _ConstraintGuard) and peer.match.matches(attempt, door.request)
            for peer in peers
        ):
            return
        if not self.match.names("autoscaling", "Scale"):
            entry = {"apiGroups": ["autoscaling"], "kinds": ["Scale"]}
            patch = json.dumps([{"op": "add", "path": "/spec/match/kinds/-", "value": entry}])
            yield self._mismatch(
                f"match.kinds has {door.kind}, but {door} sends an autoscaling/v1 Scale.",
                "Add Scale, which then applies to every /scale that Gatekeeper is sent: "
                + self.ref.kubectl("patch", "--type=json", f"--patch={patch}"),
            )
        if not self.match.label_selector.matches({}):
            yield self._mismatch(
                "match.labelSelector needs a label, and a Scale has none.",
                "Add a constraint on autoscaling/Scale that selects by namespace or name.",
            )
        if not self.reads(door.sent_field):
            yield self._mismatch(
                f"The template reads {'.'.join(door.field)}, which a Scale calls spec.replicas.",
                "Add a constraint on autoscaling/Scale whose template reads spec.replicas.",
            )

    def _mismatch(self, message: str, fix: str) -> Cause:
        return Cause("kind_mismatch", str(self.ref), message, fix)
