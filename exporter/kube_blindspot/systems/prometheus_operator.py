"""The Prometheus operator's monitors and rules, and the servers that read them."""

from kube_blindspot.cluster.records import LabelledMeta, OwnedMeta, Part, Record
from kube_blindspot.cluster.resources import Resource
from kube_blindspot.cluster.selectors import LabelSelector

_GROUP = "monitoring.coreos.com"


class Endpoint(Part, frozen=True):
    port: str = ""
    port_number: int = 0
    target_port: int | str = 0


class _Namespaces(Part, frozen=True):
    any: bool = False
    match_names: tuple[str, ...] = ()


class _MonitorSpec(Part, frozen=True):
    selector: LabelSelector = LabelSelector()
    namespace_selector: _Namespaces = _Namespaces()
    endpoints: tuple[Endpoint, ...] = ()
    pod_metrics_endpoints: tuple[Endpoint, ...] = ()


class Monitor(Record, frozen=True):
    metadata: OwnedMeta
    spec: _MonitorSpec = _MonitorSpec()


class _Rule(Part, frozen=True):
    alert: str = ""


class _Group(Part, frozen=True):
    rules: tuple[_Rule, ...] = ()


class _RulesSpec(Part, frozen=True):
    groups: tuple[_Group, ...] = ()


class PrometheusRule(Record, frozen=True):
    metadata: LabelledMeta
    spec: _RulesSpec = _RulesSpec()

    @property
    def rules(self) -> list[_Rule]:
        return [rule for group in self.spec.groups for rule in group.rules]


class _ReaderSpec(Part, frozen=True):
    service_monitor_selector: LabelSelector | None = None
    service_monitor_namespace_selector: LabelSelector | None = None
    pod_monitor_selector: LabelSelector | None = None
    pod_monitor_namespace_selector: LabelSelector | None = None
    rule_selector: LabelSelector | None = None
    rule_namespace_selector: LabelSelector | None = None
    ignore_namespace_selectors: bool = False
    service_account_name: str = ""


class Reader(Record, frozen=True):
    """A Prometheus, PrometheusAgent or ThanosRuler."""

    spec: _ReaderSpec = _ReaderSpec()

    def selectors(self, kind: str) -> tuple[LabelSelector | None, LabelSelector | None]:
        """Of objects, where None selects nothing; of namespaces, where None is its own."""
        spec = self.spec
        if kind == "ServiceMonitor":
            return spec.service_monitor_selector, spec.service_monitor_namespace_selector
        if kind == "PodMonitor":
            return spec.pod_monitor_selector, spec.pod_monitor_namespace_selector
        return spec.rule_selector, spec.rule_namespace_selector


SERVICE_MONITORS = Resource(_GROUP, "ServiceMonitor", "servicemonitors", Monitor)
POD_MONITORS = Resource(_GROUP, "PodMonitor", "podmonitors", Monitor)
RULES = Resource(_GROUP, "PrometheusRule", "prometheusrules", PrometheusRule)
PROMETHEUSES = Resource(_GROUP, "Prometheus", "prometheuses", Reader)
AGENTS = Resource(_GROUP, "PrometheusAgent", "prometheusagents", Reader, "v1alpha1")
THANOS_RULERS = Resource(_GROUP, "ThanosRuler", "thanosrulers", Reader)
READERS = {
    "ServiceMonitor": (PROMETHEUSES, AGENTS),
    "PodMonitor": (PROMETHEUSES, AGENTS),
    "PrometheusRule": (PROMETHEUSES, THANOS_RULERS),
}
FIELD_PREFIXES = {
    "ServiceMonitor": "serviceMonitor",
    "PodMonitor": "podMonitor",
    "PrometheusRule": "rule",
}
