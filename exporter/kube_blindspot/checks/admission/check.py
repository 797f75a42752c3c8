"""Declares the admission check."""

from kube_blindspot.checks.admission import findings
from kube_blindspot.checks.admission.bypass import judge_policy
from kube_blindspot.checks.admission.doors import BUILT_IN_SCALES
from kube_blindspot.checks.admission.gatekeeper import CONSTRAINT_GROUP
from kube_blindspot.checks.admission.kubemod.violations import judge_workloads, workload_keys
from kube_blindspot.checks.admission.policies import POLICY_KINDS, policy_keys
from kube_blindspot.checks.admission.vap import BINDINGS
from kube_blindspot.checks.model import Check, Grant, Judge
from kube_blindspot.checks.routing.crds import CRDS
from kube_blindspot.checks.routing.webhooks import WEBHOOK_CONFIGURATIONS
from kube_blindspot.cluster.nodes import NAMESPACES

ADMISSION = Check(
    name="admission",
    finding_types=(findings.RULE_BYPASSABLE, findings.RULE_VIOLATED),
    judges=(Judge(policy_keys, judge_policy), Judge(workload_keys, judge_workloads)),
    subjects=POLICY_KINDS,
    optional=(BINDINGS, *WEBHOOK_CONFIGURATIONS, CRDS, NAMESPACES),
    grants=(
        *(Grant(door.group, door.plural) for door in BUILT_IN_SCALES),
        Grant(CONSTRAINT_GROUP, "*"),
    ),
    unjudged_reasons=findings.UNJUDGED_REASONS,
    settings=findings.AdmissionSettings,
)
