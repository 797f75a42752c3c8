"""What idle nodes waste. A check exports it, and incidents and history add it up."""

from kube_blindspot.model.results import Metric

STRANDED_CPU = Metric(
    "autoscaler_stranded_cpu_cores",
    "Allocatable CPU of the pool's idle nodes that could all go.",
    ("pool",),
)
STRANDED_COST = Metric(
    "autoscaler_stranded_cost_per_hour",
    "Hourly price of the pool's idle nodes that could all go, where a price is configured.",
    ("pool",),
)
NODE_COST = Metric(
    "autoscaler_node_cost_per_hour",
    "Hourly price of a node that counts toward its pool's stranded cost.",
    ("node",),
)
