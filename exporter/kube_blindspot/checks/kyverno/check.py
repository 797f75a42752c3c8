"""Declares the kyverno check."""

from kube_blindspot.checks.kyverno import findings
from kube_blindspot.checks.kyverno.installation import CONTROLLERS, DEFAULT_NAME, LEADER_LEASES
from kube_blindspot.checks.kyverno.records import EXCEPTIONS, POLICIES
from kube_blindspot.checks.kyverno.requests import OBSERVERS, REQUESTS, judge_requests, request_keys
from kube_blindspot.checks.kyverno.rights import RBAC_RESOURCES
from kube_blindspot.checks.kyverno.rules import rule_ids
from kube_blindspot.checks.kyverno.shards import shard_keys, survey_shard
from kube_blindspot.checks.kyverno.survey import hurry_shard
from kube_blindspot.checks.kyverno.verdicts import judge_rule
from kube_blindspot.checks.model import Check, Counted, Grant, Judge

KYVERNO = Check(
    name="kyverno",
    finding_types=(findings.RULE_BLOCKED, findings.RULE_STARVED, findings.REQUESTS_STUCK),
    judges=(
        Judge(shard_keys, survey_shard),
        Judge(shard_keys, hurry_shard),
        Judge(rule_ids, judge_rule),
        Judge(request_keys, judge_requests),
    ),
    subjects=tuple(POLICIES.values()),
    optional=(REQUESTS, EXCEPTIONS, CONTROLLERS, LEADER_LEASES),
    grants=(
        Grant("", "configmaps", (DEFAULT_NAME,)),
        Grant(LEADER_LEASES.group, LEADER_LEASES.plural, (DEFAULT_NAME,)),
        Grant("", "namespaces"),
        *(Grant(resource.group, resource.plural) for resource in RBAC_RESOURCES),
        # What generate rules most often create, and nothing in them is confidential.
        Grant("", "limitranges"),
        Grant("", "resourcequotas"),
        Grant("networking.k8s.io", "networkpolicies"),
    ),
    observers=OBSERVERS,
    metrics=(
        findings.MATCHED_GAUGE,
        findings.PENDING_GAUGE,
        findings.REQUESTS_GAUGE,
        findings.REQUESTS_SEEN,
    ),
    counted=(Counted(findings.RULE_STARVED, findings.REQUESTS_SEEN, "policy", by_kind=True),),
    unjudged_reasons=findings.UNJUDGED_REASONS,
    settings=findings.KyvernoSettings,
)
