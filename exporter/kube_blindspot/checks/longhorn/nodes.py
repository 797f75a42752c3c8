"""Judges one Longhorn Node."""

from collections.abc import Iterator

from kube_blindspot.checks.longhorn.durability import removable_pool
from kube_blindspot.checks.longhorn.findings import (
    NODE_ORPHANED,
    NODE_SCHEDULABLE,
    REPLICAS_GAUGE,
    REPLICAS_ON_NODE,
    SCHEDULABLE_GAUGE,
)
from kube_blindspot.cluster.refs import ObjectRef
from kube_blindspot.cluster.view import Cluster
from kube_blindspot.durations import parse_timestamp
from kube_blindspot.kube.nodes import NODES
from kube_blindspot.model.facts import FieldNotPatched, ReplicasOnNode
from kube_blindspot.model.results import Cause, Finding, Result
from kube_blindspot.systems.longhorn.records import (
    EVICTION_PATCH,
    GROUP,
    LONGHORN_NODES,
    REPLICAS,
    VOLUMES,
    LonghornNode,
    Replica,
    Volume,
    by_node,
    setting,
)
from kube_blindspot.systems.node_pools.pools import Pool
from kube_blindspot.text import counted, some_of

_Selectors = tuple[tuple[str, ...], tuple[str, ...]]
_STOP_SCHEDULING = '{"spec":{"allowScheduling":false}}'


def judge_node(cluster: Cluster, node: LonghornNode) -> Iterator[Result]:
    ref = cluster.table(LONGHORN_NODES).ref(node)
    if cluster.table(NODES).lacks(("", node.name)):
        yield from _orphaned(cluster, node, ref)
    pool = removable_pool(cluster, node.name)
    if pool is None:
        return
    disks, replicas = _open_disks(cluster, node), _replicas_on(cluster, node)
    yield SCHEDULABLE_GAUGE.sample(bool(disks), node.name, pool.name)
    if disks:
        yield _schedulable(node, ref, pool, disks, bool(replicas))
    if cluster.table(REPLICAS).known:
        yield REPLICAS_GAUGE.sample(len(replicas), node.name, pool.name)
    if replicas:
        yield _holds_replicas(node, ref, pool, replicas)


def _replicas_on(cluster: Cluster, node: LonghornNode) -> list[Replica]:
    return [r for r in cluster.table(REPLICAS).where(by_node, node.name) if r.live]


def _open_disks(cluster: Cluster, node: LonghornNode) -> list[str]:
    """From the spec alone, so that a brief cordon or a full disk does not reset the finding."""
    if node.deleting or not node.spec.allow_scheduling:
        return []
    return [
        name
        for name, disk in node.spec.disks.items()
        if disk.allow_scheduling
        and not disk.eviction_requested
        and not _fenced(cluster, node.spec.tags, disk.tags)
    ]


def _by_selectors(volume: Volume) -> tuple[_Selectors]:
    return ((volume.spec.node_selector, volume.spec.disk_selector),)


def _fenced(cluster: Cluster, node_tags: tuple[str, ...], disk_tags: tuple[str, ...]) -> bool:
    """Tags alone keep nothing out: by default a volume with no selector may go anywhere."""

    def accepts(selectors: _Selectors) -> bool:
        return all(
            set(selector) <= set(tags)
            if selector or not tags
            else setting(cluster, f"allow-empty-{level}-selector-volume", "true") != "false"
            for level, selector, tags in zip(
                ("node", "disk"), selectors, (node_tags, disk_tags), strict=True
            )
        )

    if accepts(((), ())):
        return False
    volumes = cluster.table(VOLUMES)
    return volumes.known and not any(map(accepts, volumes.distinct(_by_selectors)))


def _unpatched(node: LonghornNode, *fields: str) -> frozenset[FieldNotPatched]:
    return frozenset(FieldNotPatched(GROUP, "Node", *node.key, ("spec", name)) for name in fields)


def _schedulable(
    node: LonghornNode, ref: ObjectRef, pool: Pool, disks: list[str], has_replicas: bool
) -> Finding:
    cause = Cause(
        "scheduling_allowed",
        str(ref),
        f"spec.allowScheduling is true, and so it is on disk {some_of(disks)}. "
        f"The node is autoscaled according to {pool.evidence}.",
        f"Stop new replicas: {ref.kubectl('patch', '--type=merge', '-p', _STOP_SCHEDULING)}\n"
        "So that future nodes get no disk, label the durable nodes "
        "node.longhorn.io/create-default-disk=true and set Longhorn's "
        "create-default-disk-labeled-nodes to true.",
    )
    return Finding(
        NODE_SCHEDULABLE,
        ref,
        f"Longhorn can place replicas on {node.name}, which is in {pool}.",
        (cause,),
        since=node.metadata.creation_timestamp,
        explains=frozenset([ReplicasOnNode(node.name)] if has_replicas else []),
        follows_from=_unpatched(node, "allowScheduling"),
    )


def _is_evicting(node: LonghornNode, replica: Replica) -> bool:
    return (
        node.spec.eviction_requested
        or node.status.auto_evicting
        or any(
            node.spec.disks[name].eviction_requested
            for name, status in node.status.disk_status.items()
            if status.uuid == replica.spec.disk and name in node.spec.disks
        )
    )


def _holds_replicas(
    node: LonghornNode, ref: ObjectRef, pool: Pool, replicas: list[Replica]
) -> Finding:
    staying = [r.spec.volume for r in replicas if not _is_evicting(node, r)]
    leaving = [r.spec.volume for r in replicas if _is_evicting(node, r)]
    causes = []
    if staying:
        causes.append(
            Cause(
                "not_evicting",
                str(ref),
                f"Nothing moves the replicas of {some_of(staying)} away; "
                "allowScheduling: false alone leaves them in place.",
                "Have Longhorn copy them elsewhere before it drops them: "
                + ref.kubectl("patch", "--type=merge", "-p", EVICTION_PATCH),
            )
        )
    if leaving:
        causes.append(
            Cause(
                "eviction_stalled",
                str(ref),
                f"Eviction is requested, but the replicas of {some_of(leaving)} are still here.",
                "Longhorn needs another schedulable node with enough space, matching tags and no "
                "replica of the same volume. The volume's Scheduled condition says what is "
                "missing. Do not delete the replicas by hand.",
            )
        )
    oldest = min(filter(None, (r.metadata.creation_timestamp for r in replicas)), default=None)
    return Finding(
        REPLICAS_ON_NODE,
        ref,
        f"Longhorn keeps {counted(len(replicas), 'replica')} on {node.name}, which is in {pool}.",
        tuple(causes),
        since=oldest and max(oldest, node.metadata.creation_timestamp or oldest),
        explains=frozenset([ReplicasOnNode(node.name)]),
        follows_from=_unpatched(node, "evictionRequested") if staying else frozenset(),
    )


def _orphaned(cluster: Cluster, node: LonghornNode, ref: ObjectRef) -> Iterator[Finding]:
    ready = next(iter(node.status.conditions), None)
    if ready is None or (ready.status, ready.reason) != ("False", "KubernetesNodeGone"):
        return
    replicas = cluster.table(REPLICAS).where(by_node, node.name)
    obstacles = ["allowScheduling is true"] if node.spec.allow_scheduling else []
    fix = (
        f"{ref.kubectl('patch', '--type=merge', '-p', _STOP_SCHEDULING)} && {ref.kubectl('delete')}"
    )
    if replicas:
        volumes = some_of(replica.spec.volume for replica in replicas)
        obstacles.append(f"it lists {counted(len(replicas), 'replica')}")
        fix = f"Check that {volumes} is healthy elsewhere and delete its replica here. Then: {fix}"
    reason = f" Longhorn keeps the object while {' and '.join(obstacles)}." if obstacles else ""
    yield Finding(
        NODE_ORPHANED,
        ref,
        f"Longhorn still lists {node.name}, whose Kubernetes Node is gone.",
        (Cause("node_gone", f"Node/{node.name}", f"No such Node exists.{reason}", fix),),
        since=parse_timestamp(ready.last_transition_time),
    )
