"""Declares the readiness check."""

from kube_blindspot.checks.model import Check, Counted, Judge
from kube_blindspot.checks.readiness import findings
from kube_blindspot.checks.readiness.owners import REMEMBER_OWNERS
from kube_blindspot.checks.readiness.records import RULES
from kube_blindspot.checks.readiness.rules import judge_rule, rule_keys
from kube_blindspot.checks.readiness.taints import judge_node, node_keys
from kube_blindspot.cluster.nodes import NODES

READINESS = Check(
    name="readiness",
    finding_types=(
        findings.EVALUATION_STALE,
        findings.EVALUATION_WRONG,
        findings.TAINT_MISSING,
        findings.TAINT_STUCK,
        findings.RULE_INERT,
    ),
    judges=(Judge(rule_keys, judge_rule), Judge(node_keys, judge_node)),
    subjects=(RULES,),
    required=(NODES,),
    observers=REMEMBER_OWNERS,
    metrics=(findings.STALE_GAUGE,),
    counted=(Counted(findings.TAINT_STUCK),),
    unjudged_reasons={
        "taint_owner_unknown": "A readiness taint that no rule is known to have owned.",
        "no_evaluations": "A rule that governs nodes but has no `nodeEvaluations` to compare.",
        "invalid_selector": "A rule whose selector the controller cannot parse: it guards no node.",
        "unsupported_rule": "A rule with an unknown mode or policy, or an incomplete spec.",
    },
    settings=findings.ReadinessSettings,
)
