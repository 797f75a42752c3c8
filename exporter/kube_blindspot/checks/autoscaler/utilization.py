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
    idle_without_daemons: bool
    """If DaemonSet and mirror pods were left out of the sum."""
    filled_by_daemons: bool
    """They alone keep the node from being idle."""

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
    if node is None:
        return "it is gone"
    options = options_of(cluster, node_name)
    try:
        return load_with(cluster, node, options, visible_pods(cluster, node_name, options))
    except ValueError as error:
        return str(error)


def load_with(cluster: Cluster, node: Node, options: Options, pods: list[Pod]) -> Load:
    """Raises ValueError for a quantity that is missing or cannot be read."""
    allocatable = _amounts(node.status.allocatable)
    workloads: Amounts = {}
    daemons: Amounts = {}
    ignored: Amounts = {}
    leaving: Amounts = {}
    for pod in pods:
        daemon, mirror = is_daemon(pod), is_mirror(pod)
        if (options.ignore_daemonsets_utilization and daemon) or (
            options.ignore_mirror_pods_utilization and mirror
        ):
            total = ignored
        elif is_long_terminating(cluster, pod):
            total = leaving
        else:
            total = daemons if daemon or mirror else workloads
        add(total, pod_requests(pod, options))
    counted = add(dict(workloads), daemons)
    gpu = next((name for name in GPU_RESOURCES if allocatable.get(name, 0) > 0), None)
    by_gpu = gpu is not None or any(label in node.metadata.labels for label in _GPU_LABELS)
    threshold = options.scale_down_utilization_threshold
    threshold = options.scale_down_gpu_utilization_threshold if by_gpu else threshold

    def fullest(used: Amounts, left_out: Amounts) -> tuple[float, str]:
        if by_gpu and gpu is None:
            return 0.0, "GPU (none is allocatable)"
        names = (gpu,) if gpu else ("cpu", "memory")
        return max((_ratio(name, used, allocatable, left_out), name) for name in names)

    def is_idle(used: Amounts, left_out: Amounts) -> bool:
        share = fullest(used, left_out)[0]
        return share <= threshold if options.idle_at_threshold else share < threshold

    share, resource = fullest(counted, ignored)
    taken = add(add(add({"pods": len(pods) * ONE_POD}, counted), ignored), leaving)
    return Load(
        allocatable,
        {name: amount - taken.get(name, 0) for name, amount in allocatable.items()},
        resource,
        share,
        threshold,
        is_idle(counted, ignored),
        is_idle(workloads, add(dict(ignored), daemons)),
        not is_idle(daemons, ignored),
    )


def _ratio(resource: str, used: Amounts, allocatable: Amounts, left_out: Amounts) -> float:
    if allocatable.get(resource, 0) <= 0:
        raise ValueError(f"it has no allocatable {resource}")
    room = allocatable[resource] - left_out.get(resource, 0)
    # With no room left the autoscaler's 0/0 passes for idle, and anything more for busy.
    return used.get(resource, 0) / room if room > 0 else float(bool(used.get(resource)))
