"""PodDisruptionBudgets, and how the eviction API applies them."""

from kube_blindspot.cluster.records import ExplainedCondition, OwnedMeta, Part, Record
from kube_blindspot.cluster.resources import Resource
from kube_blindspot.cluster.selectors import LabelSelector
from kube_blindspot.cluster.view import Cluster, derived
from kube_blindspot.kube.pods import Pod, is_unready


class _BudgetSpec(Part, frozen=True):
    selector: LabelSelector | None = None
    min_available: int | str | None = None
    max_unavailable: int | str | None = None
    unhealthy_pod_eviction_policy: str = ""


class _BudgetStatus(Part, frozen=True):
    disruptions_allowed: int = 0
    current_healthy: int = 0
    desired_healthy: int = 0
    expected_pods: int = 0
    conditions: tuple[ExplainedCondition, ...] = ()
    observed_generation: int = 0


class Budget(Record, frozen=True):
    metadata: OwnedMeta
    spec: _BudgetSpec = _BudgetSpec()
    status: _BudgetStatus | None = None
    """The API server always writes one; a manifest without it proves nothing."""

    @property
    def is_current(self) -> bool:
        """Whether its status was computed for this spec."""
        seen = self.status.observed_generation if self.status else 0
        return seen >= max(self.metadata.generation, 1)

    @property
    def exhausted(self) -> bool:
        status = self.status
        if status is None or status.disruptions_allowed > 0:
            return False
        # `kubectl create -o yaml` writes a status of zeros, which no controller has computed.
        return bool(status.conditions or status.expected_pods or status.desired_healthy)


BUDGETS = Resource("policy", "PodDisruptionBudget", "poddisruptionbudgets", Budget)

_Anchor = tuple[str, ...]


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
    return not pod.deleting and not pod.finished and pod.status.phase != "Pending"


def always_allows(budget: Budget, pod: Pod) -> bool:
    return is_unready(pod) and budget.spec.unhealthy_pod_eviction_policy == "AlwaysAllow"


def refuses_eviction(budget: Budget, pod: Pod) -> bool:
    """As the eviction API decides, which lets an unready pod go while enough others are well."""
    status = budget.status
    if status is None or not budget.exhausted or always_allows(budget, pod):
        return False
    return not (is_unready(pod) and status.current_healthy >= status.desired_healthy > 0)
