"""What Cluster Autoscaler's status says of the autoscaler itself."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from kube_blindspot.checks.autoscaler.findings import STATUS_STALE
from kube_blindspot.cluster.refs import ObjectRef
from kube_blindspot.cluster.view import Cluster, derived, is_older
from kube_blindspot.durations import format_timestamp, latest
from kube_blindspot.model.results import Cause, Finding
from kube_blindspot.systems.node_pools.groups import read_status, status_config_maps
from kube_blindspot.systems.node_pools.installation import installations
from kube_blindspot.systems.node_pools.status import (
    LAST_UPDATED_ANNOTATION,
    StatusConfigMap,
    parse_go_time,
)

_STALE_AFTER = timedelta(minutes=10)


def _updated(config_map: StatusConfigMap) -> datetime | None:
    status = read_status(config_map)
    annotation = config_map.metadata.annotations.get(LAST_UPDATED_ANNOTATION, "")
    return latest(parse_go_time(annotation), status.time if status else None)


def _groups(config_map: StatusConfigMap) -> set[str]:
    status = read_status(config_map)
    return {group.name for group in status.groups} if status else set()


def _is_stale(cluster: Cluster, config_map: StatusConfigMap) -> bool:
    return is_older(cluster, _updated(config_map), _STALE_AFTER)


@derived()
def is_paused(cluster: Cluster) -> bool:
    """With too many unready nodes the autoscaler removes none."""
    current = (found for _, found in status_config_maps(cluster) if not _is_stale(cluster, found))
    return any(not status.cluster_healthy for status in filter(None, map(read_status, current)))


def judge_status(cluster: Cluster, _: str) -> Iterator[Finding]:
    pods = installations(cluster)
    silent = ("false", "f", "0")
    if pods and all((p.flag("write-status-configmap") or "").lower() in silent for p in pods):
        return
    config_maps = list(status_config_maps(cluster))
    fresh = [_groups(found) for _, found in config_maps if not _is_stale(cluster, found)]
    for ref, config_map in config_maps:
        # An autoscaler that moved namespace leaves its old status behind.
        superseded = any(_groups(config_map) <= groups for groups in fresh)
        if (updated := _updated(config_map)) and _is_stale(cluster, config_map) and not superseded:
            yield _stale(ref, updated, pods[0].pod if pods else None)


def _stale(ref: ObjectRef, updated: datetime, pod: ObjectRef | None) -> Finding:
    fix = (
        f"Read why its loop fails or hangs: {pod.kubectl('logs', '--tail=100')}"
        if pod
        else "No autoscaler pod runs here. If your provider runs it, check its logs there. If it "
        f"was removed on purpose: {ref.kubectl('delete')}"
    )
    message = f"It is rewritten on every loop, and was last at {format_timestamp(updated)}."
    return Finding(
        STATUS_STALE,
        ref,
        "Cluster Autoscaler has stopped updating its status, so nodes may be neither added nor "
        "removed.",
        (Cause("not_updated", str(ref), message, fix),),
        since=updated,
    )
