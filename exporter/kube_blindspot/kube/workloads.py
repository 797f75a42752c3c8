"""The built-in controllers of pods."""

from kube_blindspot.cluster.records import Part, Record
from kube_blindspot.cluster.resources import Resource


class _ScaleSpec(Part, frozen=True):
    replicas: int | None = None


class Scaled(Record, frozen=True):
    spec: _ScaleSpec = _ScaleSpec()


def _controller(group: str, kind: str) -> Resource[Record]:
    return Resource(
        group, kind, f"{kind.lower()}s", Record, metadata_only=True, stored_as="metadata"
    )


CONTROLLERS = {
    resource.kind: resource
    for resource in (
        _controller("", "ReplicationController"),
        _controller("apps", "DaemonSet"),
        _controller("apps", "ReplicaSet"),
        _controller("apps", "StatefulSet"),
        _controller("batch", "Job"),
    )
}
SCALES = {
    kind: Resource(
        CONTROLLERS[kind].group, kind, CONTROLLERS[kind].plural, Scaled, stored_as="replicas"
    )
    for kind in ("ReplicationController", "ReplicaSet")
}
"""Whole objects are costly to list, so these are asked for only under `--min-replica-count`."""
