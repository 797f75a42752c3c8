"""What the longhorn check reports and exports, and how it is configured."""

from datetime import timedelta

from kube_blindspot.model.results import FindingType, Metric, Severity, Stake
from kube_blindspot.model.settings import CheckSettings

NODE_SCHEDULABLE = FindingType(
    "longhorn_node_schedulable",
    Severity.WARNING,
    timedelta(minutes=15),
    "Longhorn can place replicas on a node that an autoscaler may remove.",
    ("scheduling_allowed",),
)
REPLICAS_ON_NODE = FindingType(
    "longhorn_replicas_on_autoscaled_node",
    Severity.WARNING,
    timedelta(hours=1),
    "Longhorn keeps replicas on a node that an autoscaler may remove.",
    ("not_evicting", "eviction_stalled"),
)
VOLUME_AT_RISK = FindingType(
    "longhorn_volume_at_risk",
    Severity.WARNING,
    timedelta(minutes=15),
    "Every healthy replica of a Longhorn volume is on an autoscaled node.",
    ("only_on_autoscaled_nodes",),
    stake=Stake.DATA,
)
VOLUME_UNPROTECTED = FindingType(
    "longhorn_volume_unprotected",
    Severity.WARNING,
    timedelta(hours=1),
    "A detached Longhorn volume has lost replicas, and nothing rebuilds them.",
    ("not_rebuilt",),
    stake=Stake.DATA,
)
VOLUME_LOST = FindingType(
    "longhorn_volume_lost",
    Severity.CRITICAL,
    timedelta(minutes=15),
    "The data of a Longhorn volume is only on nodes that are gone or dead.",
    ("no_reachable_copy",),
    stake=Stake.DATA,
)
NODE_ORPHANED = FindingType(
    "longhorn_node_orphaned",
    Severity.INFO,
    timedelta(hours=1),
    "Longhorn still lists a node that has left the cluster.",
    ("node_gone",),
)

SCHEDULABLE_GAUGE = Metric(
    "longhorn_autoscaled_node_schedulable",
    "1 if Longhorn may place replicas on this autoscaled node, else 0.",
    ("node", "pool"),
)
REPLICAS_GAUGE = Metric(
    "longhorn_autoscaled_node_replicas",
    "Replicas on this autoscaled node that have not failed.",
    ("node", "pool"),
)


class LonghornSettings(CheckSettings, frozen=True):
    storage_pools: tuple[str, ...] = ()
    """Autoscaled pools that hold storage on purpose. Their nodes count as durable."""
