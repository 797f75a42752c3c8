"""Declares the longhorn check."""

from kube_blindspot.checks.longhorn import findings
from kube_blindspot.checks.longhorn.nodes import judge_node
from kube_blindspot.checks.longhorn.volumes import judge_volume
from kube_blindspot.kube.nodes import NODES
from kube_blindspot.model.check import Check, Judge, for_each
from kube_blindspot.systems.longhorn.copies import volumes_with_data
from kube_blindspot.systems.longhorn.records import (
    LONGHORN_NODES,
    REPLICAS,
    SETTINGS,
    SHARDS,
    VOLUMES,
)
from kube_blindspot.systems.node_pools.groups import REMEMBER_GROUPS
from kube_blindspot.systems.node_pools.pools import (
    MAPPING_JUDGE,
    POOL_SOURCES,
    POOL_UNJUDGED_REASONS,
)

LONGHORN = Check(
    name="longhorn",
    finds="Replicas on nodes that an autoscaler may remove, and volumes that lost their copies",
    in_first_release=True,
    finding_types=(
        findings.NODE_SCHEDULABLE,
        findings.REPLICAS_ON_NODE,
        findings.VOLUME_AT_RISK,
        findings.VOLUME_UNPROTECTED,
        findings.VOLUME_LOST,
        findings.NODE_ORPHANED,
    ),
    judges=(
        for_each(LONGHORN_NODES, judge_node),
        Judge(volumes_with_data, judge_volume),
        MAPPING_JUDGE,
    ),
    subjects=(LONGHORN_NODES,),
    required=(NODES,),
    optional=(REPLICAS, SHARDS, VOLUMES, SETTINGS, *POOL_SOURCES),
    observers=(REMEMBER_GROUPS,),
    metrics=(findings.SCHEDULABLE_GAUGE, findings.REPLICAS_GAUGE),
    unjudged_reasons={
        **POOL_UNJUDGED_REASONS,
        "sharded_volume": "An erasure-coded volume whose Volume or Shards cannot be read.",
    },
    settings=findings.LonghornSettings,
)
