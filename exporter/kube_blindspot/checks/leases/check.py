"""Declares the leases check."""

from kube_blindspot.checks.leases import findings
from kube_blindspot.checks.leases.judge import judge_lease, lease_keys
from kube_blindspot.checks.leases.observers import TERM_OBSERVERS
from kube_blindspot.checks.leases.records import LEASES
from kube_blindspot.checks.model import Check, Counted, Judge
from kube_blindspot.cluster.nodes import NODES
from kube_blindspot.cluster.pods import PODS

LEASES_CHECK = Check(
    name="leases",
    finding_types=(findings.LEASE_LOST, findings.LEASE_LEADERLESS),
    judges=(Judge(lease_keys, judge_lease),),
    subjects=(LEASES,),
    required=(PODS,),
    optional=(NODES,),
    observers=TERM_OBSERVERS,
    metrics=(findings.LOSSES, findings.HANDOVERS, findings.OUTAGE_LOSSES, findings.UNKNOWN_ENDINGS),
    counted=(
        Counted(findings.LEASE_LOST, findings.LOSSES, "lease", findings.RateSettings.limits),
        Counted(findings.LEASE_LEADERLESS),
    ),
    unjudged_reasons={
        "holder_unknown": "A Lease whose holder is no visible pod, as on a managed control plane.",
        "api_server_outage": "A Lease with recent losses that point at the API server.",
        "needs_history": "Losses under `check`, which sees no term end.",
    },
    settings=findings.LeaseSettings,
)
