"""Longhorn's objects. It writes an unset timestamp as an empty string, so they stay text."""

from msgspec.structs import replace

from kube_blindspot.cluster.records import Key, Part, Record, by_name
from kube_blindspot.cluster.resources import Resource
from kube_blindspot.cluster.view import Cluster

GROUP = "longhorn.io"
# Longhorn's webhook refuses an eviction while scheduling is allowed.
EVICTION_PATCH = '{"spec":{"allowScheduling":false,"evictionRequested":true}}'
_VERSION = "v1beta2"
_SETTINGS_READ = (
    "allow-empty-disk-selector-volume",
    "allow-empty-node-selector-volume",
    "kubernetes-cluster-autoscaler-enabled",
    "node-drain-policy",
)


class Disk(Part, frozen=True):
    allow_scheduling: bool = False
    eviction_requested: bool = False
    tags: tuple[str, ...] = ()


class _NodeSpec(Part, frozen=True):
    allow_scheduling: bool = False
    eviction_requested: bool = False
    tags: tuple[str, ...] = ()
    disks: dict[str, Disk] = {}


class _Condition(Part, frozen=True):
    type: str = ""
    status: str = ""
    reason: str = ""
    last_transition_time: str = ""


class _DiskStatus(Part, frozen=True, rename={"uuid": "diskUUID"}):
    uuid: str = ""


class _NodeStatus(Part, frozen=True):
    conditions: tuple[_Condition, ...] = ()
    disk_status: dict[str, _DiskStatus] = {}
    auto_evicting: bool = False


class LonghornNode(Record, frozen=True):
    spec: _NodeSpec = _NodeSpec()
    status: _NodeStatus = _NodeStatus()


class _ReplicaSpec(
    Part,
    frozen=True,
    rename={
        "node": "nodeID",
        "disk": "diskID",
        "volume": "volumeName",
        "healthy_at": "healthyAt",
        "failed_at": "failedAt",
    },
):
    node: str = ""
    disk: str = ""
    volume: str = ""
    healthy_at: str = ""
    failed_at: str = ""
    active: bool = False


class Replica(Record, frozen=True):
    spec: _ReplicaSpec = _ReplicaSpec()

    @property
    def live(self) -> bool:
        return not self.spec.failed_at and not self.deleting

    @property
    def healthy(self) -> bool:
        """Not `currentState`: a detached volume's replicas are stopped and hold good data."""
        return self.live and self.spec.active and bool(self.spec.healthy_at)


class _DataLayout(Part, frozen=True):
    type: str = ""


class _VolumeSpec(Part, frozen=True):
    node_selector: tuple[str, ...] = ()
    disk_selector: tuple[str, ...] = ()
    data_locality: str = ""
    data_layout: _DataLayout = _DataLayout()


class _KubernetesStatus(Part, frozen=True):
    namespace: str = ""
    pvc_name: str = ""


class _VolumeStatus(Part, frozen=True):
    kubernetes_status: _KubernetesStatus = _KubernetesStatus()


class Volume(Record, frozen=True):
    spec: _VolumeSpec = _VolumeSpec()
    status: _VolumeStatus = _VolumeStatus()


class Setting(Record, frozen=True):
    value: str | bool | float = ""


def _slim_node(node: LonghornNode) -> LonghornNode:
    ready = tuple(condition for condition in node.status.conditions if condition.type == "Ready")
    return replace(node, status=replace(node.status, conditions=ready))


def _slim_setting(setting: Setting) -> Setting | None:
    return setting if setting.name in _SETTINGS_READ else None


LONGHORN_NODES = Resource(GROUP, "Node", "nodes", LonghornNode, _VERSION, slim=_slim_node)
REPLICAS = Resource(GROUP, "Replica", "replicas", Replica, _VERSION)
VOLUMES = Resource(GROUP, "Volume", "volumes", Volume, _VERSION)
SETTINGS = Resource(GROUP, "Setting", "settings", Setting, _VERSION, slim=_slim_setting)


def by_node(replica: Replica) -> tuple[str]:
    return (replica.spec.node,)


def by_volume(replica: Replica) -> tuple[Key, ...]:
    return ((replica.namespace, replica.spec.volume),) if replica.spec.volume else ()


def setting(cluster: Cluster, name: str, default: str) -> str:
    found = cluster.table(SETTINGS).where(by_name, name)
    return str(min(found, key=lambda record: record.key).value).lower() if found else default
