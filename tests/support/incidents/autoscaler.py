"""An idle node that Longhorn's instance manager and its budget keep from being removed."""

from tests.support.builders.autoscaler import UNREMOVABLE, budget, container, host, workload
from tests.support.builders.kube import merged
from tests.support.builders.longhorn import API, CRDS, NAMESPACE
from tests.support.builders.node_pools import autoscaler_pod

NODE = "idle-3c"
NAME = f"instance-manager-{NODE}"
CULPRITS = f"Pod/{NAMESPACE}/{NAME}", f"PodDisruptionBudget/{NAMESPACE}/{NAME}"
NODES = host(NODE), host("roomy")
AUTOSCALER_POD = merged(
    autoscaler_pod("--nodes=0:5:cx33:fsn1:idle"), {"metadata": {"name": "cluster-autoscaler-idle"}}
)
_LABELS = {"longhorn.io/component": "instance-manager", "longhorn.io/node": NODE}
INSTANCE_MANAGER = workload(
    NAME,
    NAMESPACE,
    on=NODE,
    owner=f"{API}/InstanceManager",
    labels=_LABELS,
    spec={
        "containers": [container(cpu="480m")],
        "volumes": [{"name": "host", "hostPath": {"path": "/"}}],
    },
)
BUDGET = budget(NAME, NAMESPACE, spec={"selector": {"matchLabels": _LABELS | {"app": NAME}}})
OBJECTS = *NODES, AUTOSCALER_POD, INSTANCE_MANAGER, BUDGET


def stage(plane):
    plane.kube.install(*CRDS)
    plane.kube.apply(*OBJECTS)
    return {UNREMOVABLE}
