"""One thing that keeps a node, and the budgets that can be one."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime

from kube_blindspot.checks.autoscaler.findings import DELIBERATE
from kube_blindspot.checks.autoscaler.records import BUDGETS, Budget
from kube_blindspot.checks.autoscaler.roles import arrived, is_unready
from kube_blindspot.checks.model import Cause
from kube_blindspot.cluster.nodes import NODES, Node
from kube_blindspot.cluster.pods import PODS, Pod
from kube_blindspot.cluster.records import find_condition
from kube_blindspot.cluster.view import Cluster, derived
from kube_blindspot.durations import latest
from kube_blindspot.text import some_of

_Anchor = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Blocker:
    cause: Cause
    since: datetime | None
    pod: Pod | None = field(default=None, compare=False)

    @property
    def deliberate(self) -> bool:
        return self.cause.cause in DELIBERATE


def pod_blocker(cluster: Cluster, pod: Pod, cause: str, message: str, fix: str) -> Blocker:
    return Blocker(Cause(cause, str(cluster.table(PODS).ref(pod)), message, fix), arrived(pod), pod)


def annotated_node(cluster: Cluster, node: Node, cause: str, annotation: str) -> Iterator[Blocker]:
    if node.metadata.annotations.get(annotation) == "true":
        ref = cluster.table(NODES).ref(node)
        message = f"The node is annotated {annotation}: true."
        fix = f"If the reason for it has passed: {ref.kubectl('annotate', annotation + '-')}"
        yield Blocker(Cause(cause, str(ref), message, fix), node.metadata.creation_timestamp)


def _by_anchor(budget: Budget) -> tuple[_Anchor, ...]:
    """Files a budget under the exact labels that it asks for.

    Longhorn has a budget per node in one namespace, so a scan per pod would be quadratic.
    """
    selector = budget.spec.selector
    if selector is None:
        return ()
    if selector.match_labels:
        keys = tuple(sorted(selector.match_labels))
        return ((budget.namespace, *keys, *(selector.match_labels[key] for key in keys)),)
    return ((budget.namespace,),)


def _by_label_keys(budget: Budget) -> tuple[_Anchor, ...]:
    selector = budget.spec.selector
    return () if selector is None else ((budget.namespace, *sorted(selector.match_labels)),)


@derived()
def _label_keys(cluster: Cluster) -> dict[str, list[_Anchor]]:
    by_namespace: dict[str, list[_Anchor]] = {}
    for anchor in sorted(cluster.table(BUDGETS).distinct(_by_label_keys)):
        by_namespace.setdefault(anchor[0], []).append(anchor[1:])
    return by_namespace


@derived()
def _label_keys_in(cluster: Cluster, namespace: str) -> list[_Anchor]:
    return _label_keys(cluster).get(namespace, [])


def budgets_of(cluster: Cluster, pod: Pod) -> list[Budget]:
    labels, budgets = pod.metadata.labels, cluster.table(BUDGETS)
    found = [
        budget
        for keys in _label_keys_in(cluster, pod.namespace)
        if all(key in labels for key in keys)
        for budget in budgets.where(
            _by_anchor, (pod.namespace, *keys, *map(labels.__getitem__, keys))
        )
        if budget.spec.selector and budget.spec.selector.matches(labels)
    ]
    return sorted(found, key=lambda budget: budget.name)


def eviction_consults_budgets(pod: Pod) -> bool:
    return not pod.deleting and pod.status.phase != "Pending"


def always_allows(budget: Budget, pod: Pod) -> bool:
    return is_unready(pod) and budget.spec.unhealthy_pod_eviction_policy == "AlwaysAllow"


def refuses_eviction(budget: Budget, pod: Pod) -> bool:
    """As the eviction API decides, which lets an unready pod go while enough others are well."""
    status = budget.status
    if status is None or not budget.exhausted or always_allows(budget, pod):
        return False
    return not (is_unready(pod) and status.current_healthy >= status.desired_healthy > 0)


def exhausted_budget(cluster: Cluster, budget: Budget, pod: Pod, note: str = "") -> Blocker:
    ref, status = cluster.table(BUDGETS).ref(budget), budget.status
    assert status is not None
    allowed = find_condition(status.conditions, "DisruptionAllowed")
    if allowed and allowed.reason == "SyncFailed":
        fix = (
            "Kubernetes cannot work out this budget, so it allows nothing. For pods whose "
            "controller has no scale, such as a Job's, give it a whole number as minAvailable"
        )
    elif status.current_healthy < status.expected_pods:
        fix = (
            f"Only {status.current_healthy} of its {status.expected_pods} pods are healthy. "
            "Repair the others, and the budget opens by itself"
        )
    else:
        fix = (
            "Run one more replica than the budget requires or, if the workload can lose a pod, "
            "give the budget maxUnavailable: 1"
        )
    message = f"The budget allows no disruption of pod {pod.name}.{note}"
    closed = allowed.last_transition_time if allowed and allowed.status == "False" else None
    since = latest(arrived(pod), closed or budget.metadata.creation_timestamp)
    cause = Cause("pdb", str(ref), message, f"{fix}. See: {ref.kubectl('describe')}")
    return Blocker(cause, since, pod)


def overlapping_budgets(cluster: Cluster, budgets: list[Budget], pod: Pod) -> Iterator[Blocker]:
    """The eviction API refuses a pod under several budgets, whatever they allow."""
    if len(budgets) < 2:
        return
    created = sorted(filter(None, (budget.metadata.creation_timestamp for budget in budgets)))
    names = some_of(budget.name for budget in budgets)
    message = f"Pod {pod.name} is under several budgets ({names}), so every eviction is refused."
    for budget in budgets:
        ref = cluster.table(BUDGETS).ref(budget)
        fix = f"Narrow the selectors until one budget matches the pod: {ref.kubectl('edit')}"
        yield Blocker(
            Cause("pdb", str(ref), message, fix), latest(arrived(pod), *created[1:2]), pod
        )
