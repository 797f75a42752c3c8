"""Flux's sources, and the Kustomizations and HelmReleases that apply them."""

from datetime import timedelta

from kube_blindspot.cluster.records import (
    ExplainedCondition,
    Key,
    LabelledMeta,
    Part,
    Record,
    Timestamp,
    find_condition,
)
from kube_blindspot.cluster.resources import Resource
from kube_blindspot.durations import parse_duration


class Reference(Part, frozen=True):
    kind: str = ""
    namespace: str = ""
    name: str = ""


class _ChartSpec(Part, frozen=True):
    source_ref: Reference | None = None


class _Chart(Part, frozen=True):
    spec: _ChartSpec = _ChartSpec()


class _Spec(Part, frozen=True):
    suspend: bool = False
    type: str = ""
    interval: str = ""
    timeout: str = ""
    source_ref: Reference | None = None
    chart_ref: Reference | None = None
    chart: _Chart | str = ""
    """A HelmChart has the chart's name here."""
    depends_on: tuple[Reference, ...] = ()


class _Artifact(Part, frozen=True):
    revision: str = ""


class Attempt(Part, frozen=True):
    first_reconciled: Timestamp | None = None
    last_reconciled_status: str = ""

    @property
    def failed(self) -> bool:
        return self.last_reconciled_status.endswith("Failed")


class _Status(Part, frozen=True):
    observed_generation: int = -1
    conditions: tuple[ExplainedCondition, ...] = ()
    artifact: _Artifact = _Artifact()
    last_applied_revision: str = ""
    helm_chart: str = ""
    history: tuple[Attempt, ...] = ()
    """A Kustomization's, newest first."""


class FluxObject(Record, frozen=True):
    metadata: LabelledMeta
    spec: _Spec = _Spec()
    status: _Status = _Status()

    def condition(self, name: str, status: str | None = None) -> ExplainedCondition | None:
        return find_condition(self.status.conditions, name, status)

    def key_of(self, reference: Reference) -> Key:
        return reference.namespace or self.namespace, reference.name

    @property
    def sources(self) -> list[tuple[str, Key]]:
        """By kind, the nearest first. A HelmRelease has a HelmChart made, which has a source."""
        chart, (namespace, _, name) = self.spec.chart, self.status.helm_chart.partition("/")
        listed = (
            Reference("HelmChart", namespace, name) if name else None,
            self.spec.source_ref or self.spec.chart_ref,
            chart.spec.source_ref if isinstance(chart, _Chart) else None,
        )
        return [(each.kind, self.key_of(each)) for each in listed if each]

    @property
    def period(self) -> timedelta:
        """The longest time from one run to the next. Raises ValueError."""
        return max(parse_duration(self.spec.interval), parse_duration(self.spec.timeout or "0"))


def by_source(record: FluxObject) -> list[tuple[str, Key]]:
    return record.sources


def _source(kind: str, plural: str) -> Resource[FluxObject]:
    return Resource("source.toolkit.fluxcd.io", kind, plural, FluxObject)


KUSTOMIZATIONS = Resource(
    "kustomize.toolkit.fluxcd.io", "Kustomization", "kustomizations", FluxObject
)
HELM_RELEASES = Resource("helm.toolkit.fluxcd.io", "HelmRelease", "helmreleases", FluxObject, "v2")
SOURCES = {
    each.kind: each
    for each in (
        _source("GitRepository", "gitrepositories"),
        _source("OCIRepository", "ocirepositories"),
        _source("Bucket", "buckets"),
        _source("HelmRepository", "helmrepositories"),
        _source("HelmChart", "helmcharts"),
    )
}
FLUX_KINDS = (*SOURCES.values(), KUSTOMIZATIONS, HELM_RELEASES)
