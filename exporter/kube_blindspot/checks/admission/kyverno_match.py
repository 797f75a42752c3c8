"""The `match` and `exclude` of a Kyverno rule, applied to an admission request."""

from collections.abc import Iterable

from kube_blindspot.checks.admission.doors import Attempt, Door, Place
from kube_blindspot.checks.kyverno.kinds import parse_kind, wildcard_match
from kube_blindspot.checks.kyverno.matching import any_matches, selects
from kube_blindspot.checks.routing.rules import Request
from kube_blindspot.cluster.records import Part
from kube_blindspot.cluster.selectors import LabelSelector


def names_request(kinds: Iterable[str], door: Door, request: Request) -> bool:
    # For Kyverno, Pod includes Pod/ephemeralcontainers.
    subresources = {request.subresource, request.subresource if door.scales else ""}
    return any(
        parse_kind(kind).matches(door.group, door.version, door.kind, subresource)
        for kind in kinds
        for subresource in subresources
    )


class Block(Part, frozen=True):
    kinds: tuple[str, ...] = ()
    operations: tuple[str, ...] = ()
    name: str = ""
    names: tuple[str, ...] = ()
    namespaces: tuple[str, ...] = ()
    annotations: dict[str, str] = {}
    selector: LabelSelector = LabelSelector()
    namespace_selector: LabelSelector = LabelSelector()

    def reaches(self, place: Place) -> bool:
        named = any_matches(self.namespaces, place.name)
        return named and selects(self.namespace_selector, place.labels)

    def matches(self, attempt: Attempt, request: Request) -> bool:
        return (
            (not self.operations or request.operation in self.operations)
            and (not self.kinds or names_request(self.kinds, attempt.door, request))
            and wildcard_match(self.name or "*", attempt.name)
            and any_matches(self.names, attempt.name)
            and self.reaches(attempt.place)
            and selects(self.selector, attempt.labels_in(request))
            and not (self.annotations and request.subresource == "scale")
        )


class _Subject(Part, frozen=True):
    kind: str = ""


class _Filter(Part, frozen=True):
    resources: Block = Block()
    roles: tuple[str, ...] = ()
    cluster_roles: tuple[str, ...] = ()
    subjects: tuple[_Subject, ...] = ()

    def spares(self, attempt: Attempt, request: Request) -> bool:
        """An exclusion for some users, or for annotated objects, leaves the rest in."""
        block = self.resources
        only_some = self.roles or self.cluster_roles or self.subjects or block.annotations
        return not only_some and block != Block() and block.matches(attempt, request)


class Filters(_Filter, frozen=True):
    any: tuple[_Filter, ...] = ()
    all: tuple[_Filter, ...] = ()

    @property
    def filters(self) -> tuple[_Filter, ...]:
        return self.any or self.all or (self,)

    def names(self, door: Door, request: Request) -> bool:
        return any(names_request(each.resources.kinds, door, request) for each in self.filters)

    def admits(self, attempt: Attempt, request: Request) -> bool:
        quantifier = any if self.any else all
        return self.names(attempt.door, request) and quantifier(
            each.resources.matches(attempt, request) for each in self.filters
        )

    def excludes(self, attempt: Attempt, request: Request) -> bool:
        quantifier = any if self.any else all
        return quantifier(each.spares(attempt, request) for each in self.filters)
