"""What the traffic check reports."""

from datetime import timedelta

from kube_blindspot.model.results import FindingType, Severity

WITHOUT_BACKENDS = FindingType(
    "service_without_backends",
    Severity.WARNING,
    timedelta(minutes=15),
    "A Service that is needed leads to no pod.",
    ("selector_matches_nothing", "port_missing"),
)
NOT_SERVED = FindingType(
    "route_not_served",
    Severity.WARNING,
    timedelta(minutes=15),
    "An Ingress or HTTPRoute was accepted, and its requests fail.",
    ("class_missing", "backend_missing", "not_attached", "reference_not_granted"),
)
