"""Builders for readiness rules and the nodes that they select."""

from tests.support.builders.kube import ago, crd, manifest, merged, node

GROUP = "readiness.node.x-k8s.io"
RULE_CRD = crd(
    GROUP,
    "NodeReadinessRule",
    "nodereadinessrules",
    "v1alpha1",
    namespaced=False,
    subresources={"status": {}},
)
STALE = "readiness_evaluation_stale"
WRONG = "readiness_evaluation_wrong"
MISSING = "readiness_taint_missing"
STUCK = "readiness_taint_stuck"
INERT = "readiness_rule_inert"
FIELDS = ("nodeEvaluations", "appliedNodes", "failedNodes")

NETWORK = "example.org/NetworkReady"
STORAGE = "example.org/StorageReady"
TAINT = {"key": "readiness.k8s.io/network", "effect": "NoSchedule"}
TAINT_ID = "readiness.k8s.io/network:NoSchedule"
SELECTED = {"example.org/gated": "network"}
COMPLETED = "readiness.k8s.io/bootstrap-completed-"


def needs(condition=NETWORK, status="True", **more):
    return {"type": condition, "requiredStatus": status, **more}


def rule(name="network", *, status=None, metadata=None, **spec):
    base = {
        "conditions": [needs()],
        "enforcementMode": "continuous",
        "taint": TAINT,
        "nodeSelector": {"matchLabels": SELECTED},
    }
    return manifest(
        f"{GROUP}/v1alpha1",
        "NodeReadinessRule",
        name,
        metadata=merged({"generation": 1}, metadata or {}),
        spec=base | spec,
        status=merged({"observedGeneration": 1}, status or {}) or None,
    )


def entry(name, network="True", taint="Absent"):
    return {
        "nodeName": name,
        "taintStatus": taint,
        "lastEvaluationTime": ago(days=400),
        "conditionResults": [{"type": NETWORK, "currentStatus": network, "requiredStatus": "True"}],
    }


def failure(name, message="failed to add taint"):
    return {"nodeName": name, "message": message, "lastEvaluationTime": ago(days=1)}


def evaluated(*entries, failed=()):
    return {
        "nodeEvaluations": list(entries),
        "appliedNodes": [each["nodeName"] for each in entries],
        "failedNodes": [failure(name) for name in failed],
    }


def gated(name="a", network="True", *, storage=None, taint=None, labels=SELECTED, **changes):
    """A node whose network condition changed an hour ago, and its storage condition after that."""
    conditions = [
        {"type": condition, "status": status, "lastTransitionTime": ago(minutes=minutes)}
        for condition, status, minutes in ((NETWORK, network, 60), (STORAGE, storage, 30))
        if status
    ]
    spec = {"taints": [taint] if taint else []}
    return node(name, labels=labels, spec=spec, status={"conditions": conditions}, **changes)
