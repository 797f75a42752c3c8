"""Which nodes Longhorn cannot count on."""

from kube_blindspot.checks.longhorn.findings import LonghornSettings
from kube_blindspot.cluster.view import Cluster
from kube_blindspot.kube.nodes import NODES
from kube_blindspot.systems.node_pools.pools import Pool, autoscaled_pool


def removable_pool(cluster: Cluster, node_name: str) -> Pool | None:
    """The pool of a node that may vanish. A pool at its minimum can grow, and then shrink."""
    pool = autoscaled_pool(cluster, node_name)
    if pool is None or pool.name in cluster.settings(LonghornSettings).storage_pools:
        return None
    node = cluster.table(NODES).get(("", node_name))
    return None if node is None or pool.exempts(node) else pool
