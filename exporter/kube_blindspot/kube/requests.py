"""What a pod requests, as the scheduler adds it up."""

from collections.abc import Mapping

from kube_blindspot.cluster.quantities import Quantity, milli
from kube_blindspot.kube.pods import Container, ContainerStatus, Pod

Amounts = dict[str, int]
"""Thousandths, by resource name."""

ONE_POD = 1000
_NEWEST = 34


def amounts_of(quantities: Mapping[str, Quantity]) -> Amounts:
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
    amounts = amounts_of(asked)
    for status in statuses:
        held = status.resources
        if held and status.name == container.name and held.requests != asked:
            _raise_to(amounts, amounts_of(held.requests))
    return amounts


def pod_requests(pod: Pod, minor: int = _NEWEST) -> Amounts:
    """The scheduler's formula, less what a program of that minor version did not know of."""
    spec = pod.spec
    statuses = pod.status.container_statuses if minor >= 33 else ()
    total: Amounts = {}
    for container in spec.containers:
        add(total, _requested(container, statuses))
    if minor < 29:
        return total
    if spec.init_containers:
        _add_init_containers(total, pod, pod.status.init_container_statuses if minor >= 33 else ())
    if spec.resources and minor >= 34:
        total |= amounts_of(spec.resources.requests)
    if spec.overhead:
        # 1.32 alone adds overhead only to a resource that the pod requests.
        add(
            total,
            {n: a for n, a in amounts_of(spec.overhead).items() if minor != 32 or total.get(n)},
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
