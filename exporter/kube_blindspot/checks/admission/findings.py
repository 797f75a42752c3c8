"""What the admission check reports, and how it is configured."""

from datetime import timedelta

from kube_blindspot.model.results import FindingType, Severity
from kube_blindspot.model.settings import CheckSettings

RULE_BYPASSABLE = FindingType(
    "admission_rule_bypassable",
    Severity.WARNING,
    timedelta(minutes=15),
    "A subresource gets past an enforcing admission policy.",
    ("subresource_not_routed", "kind_mismatch", "zero_omitted"),
)
RULE_VIOLATED = FindingType(
    "admission_rule_violated",
    Severity.WARNING,
    timedelta(minutes=15),
    "A live workload breaks a KubeMod rule on replicas.",
    ("via_scale", "other_route", "controller_rejected"),
)

UNJUDGED_REASONS = {
    "unsupported_match": "A ModRule outside the supported dialect, or reading what is never kept.",
    "opaque_condition": "A policy that tests the kind of request in a way that we cannot follow.",
    "webhook_not_found": "A KubeMod or Gatekeeper policy whose engine's webhook is not in sight.",
    "bindings_unknown": "A ValidatingAdmissionPolicy whose bindings are not in the files.",
    "replicasets_unknown": "A Deployment that a rule may block, without ReplicaSets or a status.",
}


class AdmissionSettings(CheckSettings, frozen=True):
    kubemod_namespace: str = "kubemod-system"
    """Where ModRules for other namespaces live: KubeMod's `-cluster-modrules-namespace`."""
