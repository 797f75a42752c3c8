"""The policy that never ran, its companion, and the sibling that worked."""

from tests.support.builders.kyverno import (
    CRDS,
    FILTERS,
    account,
    config,
    controller,
    labelling,
    matching,
    policy,
)
from tests.support.builders.longhorn import API, NODE_CRD, longhorn_node

NODES = [longhorn_node(f"autoscale-drain-{n}") for n in range(4)]
EMPTIED = {"spec": {"allowScheduling": False, "evictionRequested": True}}
_MATCH = {"names": ["autoscale-drain-*"]}


def drain_policy(**resources):
    match = matching(f"{API}/Node", **_MATCH, **resources)
    rule = labelling(match, EMPTIED, {"apiVersion": API, "kind": "Node"})
    return policy(rule, name="drain-storage")


COMPANION = policy(
    {
        "name": "rule",
        "match": matching(f"{API}/Node", **_MATCH),
        "mutate": {"patchStrategicMerge": {"spec": {"allowScheduling": False}}},
    },
    name="no-storage-on-new-nodes",
)
SIBLING = policy(labelling(matching("ServiceAccount", namespaces=["drain"])), name="sibling")


def stage(plane):
    plane.kube.install(*CRDS, NODE_CRD)
    plane.kube.apply(controller("v1.18.1"), config(FILTERS), *NODES)
    plane.kube.apply(account(namespace="drain", labels={"done": "yes"}))
    plane.kube.apply(drain_policy(operations=["CREATE"]), COMPANION, SIBLING)
    return {"kyverno_rule_blocked"}
