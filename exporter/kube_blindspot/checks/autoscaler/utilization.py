"""How much of a node its pods request, as each version of the autoscaler adds it up."""

from collections.abc import Mapping
from dataclasses import dataclass

from kube_blindspot.checks.autoscaler.options import Options, options_of
from kube_blindspot.checks.autoscaler.roles import is_daemon, is_long_terminating, visible_pods
from kube_blindspot.cluster.quantities import Quantity, milli
from kube_blindspot.cluster.view import Cluster, derived
from kube_blindspot.kube.nodes import NODES, Node
from kube_blindspot.kube.pods import Container, ContainerStatus, Pod, is_mirror

Amounts = dict[str, int]
"""Thousandths, by resource name."""

ONE_POD = 1000
GPU_RESOURCES = (
    "nvidia.com/gpu",
    "amd.com/gpu",
    "gpu.intel.com/xe",
    "habana.ai/gaudi",
    "microsoft.com/directx",
)
_GPU_LABELS = (
    "k8s.amazonaws.com/accelerator",
    "cloud.google.com/gke-accelerator",
    "kubernetes.azure.com/accelerator",
    "cluster-api/accelerator",
    "hcloud/gpu-node",
    "cloud.digitalocean.com/gpu-node",
    "node.kubernetes.ovhcloud.com/gpu",
    "k8s.scw.cloud/gpu",
)
_SCHEDULER = Options()


@dataclass(frozen=True, slots=True)
class Load:
    allocatable: Amounts
    free: Amounts
    resource: str
    """The one that decides: the GPU, or the fuller of CPU and memory."""
    ratio: float
    threshold: float
    idle: bool

    def __str__(self) -> str:
        return f"{self.ratio * 100:.3g}% of its {self.resource} is requested"


def _amounts(quantities: Mapping[str, Quantity]) -> Amounts:
    return {name: milli(quantity) for name, quantity in quantities.items()}


def add(total: Amounts, more: Amounts) -> Amounts:
    for name, amount in more.items():
        total[name] = total.get(name, 0) + amount
    return total


def _raise_to(total: Amounts, other: Amounts) -> Amounts:
    for name, amount in other.items():
        if amount > total.get(name, 0):
            total[name] = amount
    return total


def _requested(container: Container, statuses: tuple[ContainerStatus, ...]) -> Amounts:
    """During a resize in place, the larger of what is asked and what is held."""
    asked = container.resources.requests
    amounts = _amounts(asked)
    for status in statuses:
        held = status.resources
        if held and status.name == container.name and held.requests != asked:
            _raise_to(amounts, _amounts(held.requests))
    return amounts


def pod_requests(pod: Pod, options: Options = _SCHEDULER) -> Amounts:
    """The scheduler's formula, less what that version of the autoscaler did not know of."""
    spec, minor = pod.spec, options.version[1]
    statuses = pod.status.container_statuses if minor >= 33 else ()
    total: Amounts = {}
    for container in spec.containers:
        add(total, _requested(container, statuses))
    if minor < 29:
        return total
    if spec.init_containers:
        _add_init_containers(total, pod, pod.status.init_container_statuses if minor >= 33 else ())
    if spec.resources and minor >= 34:
        total |= _amounts(spec.resources.requests)
    if spec.overhead:
        # 1.32 alone adds overhead only to a resource that the pod requests.
        add(
            total, {n: a for n, a in _amounts(spec.overhead).items() if minor != 32 or total.get(n)}
        )
    return total


def _add_init_containers(total: Amounts, pod: Pod, statuses: tuple[ContainerStatus, ...]) -> None:
    sidecars: Amounts = {}
    peak: Amounts = {}
    for container in pod.spec.init_containers:
        if container.restart_policy == "Always":
            add(sidecars, _requested(container, statuses))
        else:
            _raise_to(peak, add(_requested(container, ()), sidecars))
    _raise_to(add(total, sidecars), peak)


@derived()
def load_of(cluster: Cluster, node_name: str) -> Load | str:
    """Or what keeps it from being known."""
    node = cluster.table(NODES).get(("", node_name))
    try:
        return _load(cluster, node, options_of(cluster, node_name)) if node else "it is gone"
    except ValueError as error:
        return str(error)


def _load(cluster: Cluster, node: Node, options: Options) -> Load:
    allocatable = _amounts(node.status.allocatable)
    pods = visible_pods(cluster, node.name, options)
    counted: Amounts = {}
    ignored: Amounts = {}
    leaving: Amounts = {}
    for pod in pods:
        if (options.ignore_daemonsets_utilization and is_daemon(pod)) or (
            options.ignore_mirror_pods_utilization and is_mirror(pod)
        ):
            add(ignored, pod_requests(pod, options))
        else:
            total = leaving if is_long_terminating(cluster, pod) else counted
            add(total, pod_requests(pod, options))

    def ratio(resource: str) -> float:
        if allocatable.get(resource, 0) <= 0:
            raise ValueError(f"it has no allocatable {resource}")
        room = allocatable[resource] - ignored.get(resource, 0)
        # With no room left the autoscaler's 0/0 passes for idle, and anything more for busy.
        return counted.get(resource, 0) / room if room > 0 else float(bool(counted.get(resource)))

    threshold = options.scale_down_gpu_utilization_threshold
    if gpu := next((name for name in GPU_RESOURCES if allocatable.get(name, 0) > 0), None):
        resource, share = gpu, ratio(gpu)
    elif any(label in node.metadata.labels for label in _GPU_LABELS):
        resource, share = "GPU (none is allocatable)", 0.0
    else:
        share, resource = max((ratio(name), name) for name in ("cpu", "memory"))
        threshold = options.scale_down_utilization_threshold
    taken = add(add(add({"pods": len(pods) * ONE_POD}, counted), ignored), leaving)
    free = {name: amount - taken.get(name, 0) for name, amount in allocatable.items()}
    idle = share <= threshold if options.idle_at_threshold else share < threshold
    return Load(allocatable, free, resource, share, threshold, idle)
