"""Fixes for nodes that run Longhorn, where the usual advice can lose data."""

from kube_blindspot.checks.autoscaler.blockers import Blocker
from kube_blindspot.cluster.refs import ObjectRef
from kube_blindspot.cluster.view import Cluster
from kube_blindspot.kube.nodes import NODES
from kube_blindspot.kube.pods import Pod
from kube_blindspot.systems.longhorn.records import (
    EVICTION_PATCH,
    GROUP,
    REPLICAS,
    by_node,
    by_volume,
    setting,
)
from kube_blindspot.text import some_of

_SETTING = "kubernetes-cluster-autoscaler-enabled"
_UNSAFE_POLICIES = ("always-allow", "allow-if-replica-is-stopped")


def instance_manager(blocker: Blocker) -> Pod | None:
    pod = blocker.pod
    if pod is None:
        return None
    labelled = pod.metadata.labels.get("longhorn.io/component") == "instance-manager"
    owner = pod.metadata.controller
    owned = owner is not None and (owner.group, owner.kind) == (GROUP, "InstanceManager")
    return pod if labelled or owned else None


def _longhorn(kind: str, namespace: str, name: str) -> ObjectRef:
    return ObjectRef(f"{GROUP}/v1beta2", kind, namespace, name)


def _move_replicas(namespace: str, node_name: str) -> str:
    node = _longhorn("Node", namespace, node_name)
    return node.kubectl("patch", "--type=merge", "-p", EVICTION_PATCH)


def last_replica_warning(cluster: Cluster, node_name: str) -> str:
    """Replaces every fix on such a node: any blocker may be all that protects the data."""
    replicas, nodes = cluster.table(REPLICAS), cluster.table(NODES)
    last = [
        replica
        for replica in replicas.where(by_node, node_name)
        if replica.healthy
        and not any(
            other.healthy and other.spec.node != node_name and nodes.get(("", other.spec.node))
            for other in replicas.where(by_volume, (replica.namespace, replica.spec.volume))
        )
    ]
    if not last:
        return ""
    return (
        "Do not remove this blocker, and do not drain the node: it holds the last healthy replica "
        f"of {some_of(replica.spec.volume for replica in last)}. First have Longhorn copy the data "
        f"elsewhere: {_move_replicas(min(replica.namespace for replica in last), node_name)}"
    )


def instance_manager_fix(cluster: Cluster, pod: Pod) -> str:
    replicas, node_name, steps = cluster.table(REPLICAS), pod.spec.node_name, []
    if any(replica.live for replica in replicas.where(by_node, node_name)):
        steps.append(f"Move the node's replicas away: {_move_replicas(pod.namespace, node_name)}")
    elif not replicas.complete:
        steps.append(
            "Longhorn's replicas could not be read: first make sure that this node holds no "
            "volume's only good copy."
        )
    if (policy := setting(cluster, "node-drain-policy", "")) in _UNSAFE_POLICIES:
        steps.append(
            f"Set Longhorn's node-drain-policy to block-if-contains-last-replica: {policy} lets a "
            "scale-down destroy a volume's only copy."
        )
    if setting(cluster, _SETTING, "false") == "true":
        steps.append(
            f"{_SETTING} is already true, so Longhorn drops the budget once no volume is attached "
            "here and node-drain-policy is met. Move the pods that use its volumes off the node."
        )
    else:
        enable = _longhorn("Setting", pod.namespace, _SETTING).kubectl(
            "patch", "--type=merge", "-p", '{"value":"true"}'
        )
        steps.append(f"Let Longhorn release idle instance managers by itself: {enable}")
    return "\n".join([*steps, "Do not annotate the pod or delete its budget by hand."])
