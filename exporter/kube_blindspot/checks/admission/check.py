"""Declares the admission check."""

from kube_blindspot.checks.admission import findings
from kube_blindspot.checks.admission.bypass import judge_policy
from kube_blindspot.checks.admission.kubemod.violations import (
    judge_workloads,
    workload_grants,
    workload_keys,
)
from kube_blindspot.checks.admission.policies import POLICY_KINDS, policy_keys
from kube_blindspot.checks.admission.subresources import BUILT_IN_SCALES
from kube_blindspot.kube.admission.policies import BINDINGS
from kube_blindspot.kube.admission.webhooks import WEBHOOK_CONFIGURATIONS
from kube_blindspot.kube.crds import CRDS
from kube_blindspot.kube.nodes import NAMESPACES
from kube_blindspot.model.check import Check, Grant, Judge
from kube_blindspot.systems.gatekeeper.records import CONFIGS, CONSTRAINT_GROUP

ADMISSION = Check(
    name="admission",
    finds="Replica limits that `kubectl scale` gets past",
    in_first_release=True,
    finding_types=(findings.RULE_BYPASSABLE, findings.RULE_VIOLATED),
    judges=(Judge(policy_keys, judge_policy), Judge(workload_keys, judge_workloads)),
    subjects=POLICY_KINDS,
    optional=(BINDINGS, *WEBHOOK_CONFIGURATIONS, CRDS, NAMESPACES, CONFIGS),
    grants=(
        *(Grant(subresource.group, subresource.plural) for subresource in BUILT_IN_SCALES),
        Grant(CONSTRAINT_GROUP, "*"),
    ),
    cluster_grants=workload_grants,
    unjudged_reasons=findings.UNJUDGED_REASONS,
    settings=findings.AdmissionSettings,
)
