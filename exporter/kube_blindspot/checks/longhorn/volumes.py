"""Judges one Longhorn Volume by where its healthy replicas are."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from kube_blindspot.checks.longhorn.durability import removable_pool
from kube_blindspot.checks.longhorn.findings import VOLUME_AT_RISK
from kube_blindspot.cluster.records import Key
from kube_blindspot.cluster.view import Cluster
from kube_blindspot.durations import parse_timestamp
from kube_blindspot.kube.nodes import NODES
from kube_blindspot.model.results import Cause, Finding, Result, Unjudged
from kube_blindspot.systems.longhorn.records import REPLICAS, VOLUMES, Replica, Volume, by_volume
from kube_blindspot.text import some_of


def volume_keys(cluster: Cluster) -> Iterable[Key]:
    # From the replicas, which prove the risk even when Volumes cannot be read.
    return cluster.table(REPLICAS).distinct(by_volume)


def judge_volume(cluster: Cluster, key: Key) -> Iterator[Result]:
    volumes, nodes = cluster.table(VOLUMES), cluster.table(NODES)
    volume = volumes.get(key)
    if volumes.lacks(key) or (volume and volume.deleting):
        return
    replicas = [r for r in cluster.table(REPLICAS).where(by_volume, key) if r.spec.node]
    healthy = [r for r in replicas if r.healthy and not nodes.lacks(("", r.spec.node))]
    pools = {replica.spec.node: removable_pool(cluster, replica.spec.node) for replica in healthy}
    if not pools or not all(pools.values()):
        return
    ref = volumes.ref(key)
    if volume and volume.spec.data_layout.type == "sharded":
        yield Unjudged("sharded_volume", str(ref), "erasure-coded volumes have no whole replicas")
        return
    durable = [r for r in replicas if not removable_pool(cluster, r.spec.node)]
    yield Finding(
        VOLUME_AT_RISK,
        ref,
        f"Every healthy replica of {_describe(ref.name, volume)} is on an autoscaled node: "
        f"{some_of(pools)}.",
        tuple(
            Cause(
                "only_on_autoscaled_nodes",
                f"Node/{node}",
                f"{node} is in {pools[node]}, and its disk goes when the node does.",
                _fix(volume),
            )
            for node in sorted(pools)
        ),
        since=_since(healthy, durable),
    )


def _describe(name: str, volume: Volume | None) -> str:
    claim = volume.status.kubernetes_status if volume else None
    return (
        f"{name} (claim {claim.namespace}/{claim.pvc_name})" if claim and claim.pvc_name else name
    )


def _fix(volume: Volume | None) -> str:
    if volume and volume.spec.data_locality == "strict-local":
        return (
            "A strict-local volume cannot move. Run its workload on a durable node or, if the "
            f"data is disposable, annotate the Volume kube-blindspot/ignore={VOLUME_AT_RISK.name}."
        )
    return (
        "Do not drain or delete the node yet. Set allowScheduling: false and evictionRequested: "
        "true on its Longhorn Node, and wait for a healthy replica on a durable node."
    )


def _since(healthy: list[Replica], durable: list[Replica]) -> datetime | None:
    """The later of the first good copy and the loss of the last durable one."""
    first = min(filter(None, (parse_timestamp(r.spec.healthy_at) for r in healthy)), default=None)
    failures = (parse_timestamp(replica.spec.failed_at) for replica in durable)
    return max(filter(None, (first, *failures)), default=None)
