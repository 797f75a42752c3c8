"""Gatekeeper's constraints, each with the source of its template."""

import json
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from kube_blindspot.checks.admission.enforcing import EnforcingRule, PolicyLiterals
from kube_blindspot.checks.admission.routing import Routing, routing_of
from kube_blindspot.checks.admission.subresources import Attempt, Subresource, all_subresources
from kube_blindspot.cluster.projection import Path
from kube_blindspot.cluster.records import Key
from kube_blindspot.cluster.refs import ObjectRef
from kube_blindspot.cluster.view import Cluster
from kube_blindspot.expressions.source_text import names_field, quotes
from kube_blindspot.expressions.wildcards import wildcard_match
from kube_blindspot.kube.admission.rules import NamespaceInfo, Request
from kube_blindspot.kube.admission.webhooks import VALIDATING_WEBHOOKS
from kube_blindspot.model.results import Cause, UndecidedError
from kube_blindspot.systems.gatekeeper.records import WEBHOOK_NAME, Match, constraints
from kube_blindspot.systems.gatekeeper.templates import read_template


def enforcing_rules(cluster: Cluster, key: Key) -> Iterator[EnforcingRule]:
    """The constraints of one template. They are watched only if it reads a field of ours."""
    kind, code = read_template(cluster, key)
    if not kind.isalnum() or not any(
        names_field(code, subresource.field) for subresource in all_subresources(cluster)
    ):
        return
    table = cluster.table(constraints(kind))
    routing = routing_of(cluster, VALIDATING_WEBHOOKS, WEBHOOK_NAME)
    for constraint in sorted(table, key=lambda each: each.name):
        if constraint.spec.denies:
            yield _EnforcingConstraint(table.ref(constraint), constraint.spec.match, code, routing)


@dataclass(frozen=True)
class _EnforcingConstraint:
    ref: ObjectRef
    match: Match
    code: str
    routing: Routing
    namespace = ""

    @cached_property
    def literals(self) -> PolicyLiterals:
        return PolicyLiterals(
            names=(self.match.name,),
            selectors=(self.match.label_selector, *self.routing.selectors),
            namespaces=self.match.namespaces,
            namespace_selectors=(self.match.namespace_selector, *self.routing.namespace_selectors),
        )

    def reads(self, field: Path) -> bool:
        return names_field(self.code, field)

    def view(self, namespace: NamespaceInfo) -> Hashable:
        return self.routing.view(namespace), self.match.reaches(namespace)

    def sees_parent(self, subresource: Subresource) -> bool:
        return self.match.names(
            subresource.group, subresource.kind
        ) and self.routing.may_route_parent(subresource)

    def refused(self, attempt: Attempt, counts: Sequence[int]) -> Iterable[int | None]:
        requests = attempt.subresource.parent_requests
        if self._matches(attempt, requests[0]) and self.routing.may_send(attempt, *requests):
            self.routing.require_installed()
            yield None

    def covers(self, attempt: Attempt) -> bool:
        subresource = attempt.subresource
        if not self._matches(attempt, subresource.request):
            return False
        if not self.routing.sends_subresource(attempt):
            return False
        if (
            subresource.scales
            and quotes(self.code, subresource.kind)
            and not quotes(self.code, "Scale")
        ):
            advice = (
                f"{self.ref} is sent {subresource}, but its template names {subresource.kind} and "
                "not Scale. Try it with kubectl scale --dry-run=server."
            )
            raise UndecidedError(advice, reason="opaque_condition")
        return True

    def bypass_causes(self, attempt: Attempt, peers: Sequence[EnforcingRule]) -> Iterator[Cause]:
        subresource = attempt.subresource
        yield from self.routing.bypass_causes(attempt)
        if not subresource.scales or any(
            isinstance(peer, _EnforcingConstraint) and peer._matches(attempt, subresource.request)
            for peer in peers
        ):
            return
        if not self.match.names("autoscaling", "Scale"):
            entry = {"apiGroups": ["autoscaling"], "kinds": ["Scale"]}
            patch = json.dumps([{"op": "add", "path": "/spec/match/kinds/-", "value": entry}])
            yield self._mismatch(
                f"match.kinds has {subresource.kind}, but {subresource} sends the kind Scale.",
                "Add Scale, which then applies to every /scale that Gatekeeper is sent: "
                + self.ref.kubectl("patch", "--type=json", f"--patch={patch}"),
            )
        if not self.match.label_selector.matches({}):
            yield self._mismatch(
                "match.labelSelector needs a label, and a Scale has none.",
                "Add a constraint on autoscaling/Scale that selects by namespace or name.",
            )
        if not self.reads(subresource.sent_field):
            yield self._mismatch(
                f"The template reads {'.'.join(subresource.field)}. A Scale has spec.replicas.",
                "Add a constraint on autoscaling/Scale whose template reads spec.replicas.",
            )

    def _matches(self, attempt: Attempt, request: Request) -> bool:
        subresource, is_scale = attempt.subresource, request.subresource == "scale"
        return (
            self.match.names(
                *(("autoscaling", "Scale") if is_scale else (subresource.group, subresource.kind))
            )
            and self.match.reaches(attempt.namespace)
            and wildcard_match(self.match.name or "*", attempt.name)
            and self.match.label_selector.matches(attempt.labels_in(request))
        )

    def _mismatch(self, message: str, fix: str) -> Cause:
        return Cause("kind_mismatch", str(self.ref), message, fix)
