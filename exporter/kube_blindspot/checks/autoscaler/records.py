"""What the autoscaler consults besides nodes and pods."""

from kube_blindspot.cluster.pods import NodeSelector
from kube_blindspot.cluster.records import Condition, Key, Part, Record
from kube_blindspot.cluster.resources import Resource
from kube_blindspot.cluster.selectors import LabelSelector


class _BudgetSpec(Part, frozen=True):
    selector: LabelSelector | None = None
    unhealthy_pod_eviction_policy: str = ""


class _BudgetStatus(Part, frozen=True):
    disruptions_allowed: int = 0
    current_healthy: int = 0
    desired_healthy: int = 0
    expected_pods: int = 0
    conditions: tuple[Condition, ...] = ()


class Budget(Record, frozen=True):
    spec: _BudgetSpec = _BudgetSpec()
    status: _BudgetStatus | None = None
    """The API server always writes one; a manifest without it proves nothing."""

    @property
    def exhausted(self) -> bool:
        status = self.status
        if status is None or status.disruptions_allowed > 0:
            return False
        # `kubectl create -o yaml` writes a status of zeros, which no controller has computed.
        return bool(status.conditions or status.expected_pods or status.desired_healthy)


BUDGETS = Resource("policy", "PodDisruptionBudget", "poddisruptionbudgets", Budget)


class _ScaleSpec(Part, frozen=True):
    replicas: int | None = None


class Scaled(Record, frozen=True):
    spec: _ScaleSpec = _ScaleSpec()


def _controller(group: str, kind: str) -> Resource[Record]:
    return Resource(group, kind, f"{kind.lower()}s", Record, metadata_only=True)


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
    kind: Resource(CONTROLLERS[kind].group, kind, CONTROLLERS[kind].plural, Scaled)
    for kind in ("ReplicationController", "ReplicaSet")
}
"""Whole objects are costly to list, so these are asked for only under `--min-replica-count`."""


class _ClaimRef(Part, frozen=True):
    namespace: str = ""
    name: str = ""


class _VolumeAffinity(Part, frozen=True):
    required: NodeSelector | None = None


class _VolumeSpec(Part, frozen=True):
    claim_ref: _ClaimRef = _ClaimRef()
    node_affinity: _VolumeAffinity = _VolumeAffinity()


class _VolumeStatus(Part, frozen=True):
    phase: str = "Bound"


class PersistentVolume(Record, frozen=True):
    spec: _VolumeSpec = _VolumeSpec()
    status: _VolumeStatus = _VolumeStatus()


def _slim_volume(volume: PersistentVolume) -> PersistentVolume | None:
    return volume if volume.spec.node_affinity.required and volume.status.phase == "Bound" else None


def by_claim(volume: PersistentVolume) -> tuple[Key]:
    return ((volume.spec.claim_ref.namespace, volume.spec.claim_ref.name),)


PINNED_VOLUMES = Resource(
    "",
    "PersistentVolume",
    "persistentvolumes",
    PersistentVolume,
    namespaced=False,
    slim=_slim_volume,
)


class _SliceSpec(Part, frozen=True):
    node_name: str = ""


class ResourceSlice(Record, frozen=True):
    spec: _SliceSpec = _SliceSpec()


def slices_by_node(resource_slice: ResourceSlice) -> tuple[str]:
    return (resource_slice.spec.node_name,)


RESOURCE_SLICES = Resource(
    "resource.k8s.io", "ResourceSlice", "resourceslices", ResourceSlice, namespaced=False
)
