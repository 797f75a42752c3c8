"""Runs a rule once for all the triggers of a shard that it cannot tell apart."""

from collections.abc import Hashable

from kube_blindspot.checks.kyverno.admitted import Admission
from kube_blindspot.checks.kyverno.rule import Rule
from kube_blindspot.checks.kyverno.targets import Found, Outcome, TargetId, outcomes
from kube_blindspot.cluster.projection import Projected
from kube_blindspot.cluster.view import Cluster
from kube_blindspot.expressions.values import Budget
from kube_blindspot.systems.kyverno.effects.effect import Mutation
from kube_blindspot.systems.kyverno.objects import Served

_Result = tuple[list[Found], str]


class Outcomes:
    def __init__(self, cluster: Cluster, rule: Rule, kind: Served, budget: Budget) -> None:
        self._cluster, self._rule, self._kind, self._budget = cluster, rule, kind, budget
        self._known: dict[Hashable, _Result] = {}
        effect, identity = rule.effect, {"name", "namespace"} if kind.namespaced else {"name"}
        content = effect.content if isinstance(effect, Mutation) else None
        is_own = rule.patches_trigger or (
            rule.on_existing
            and effect
            and identity <= effect.named_by
            and effect.needs[0].kind == kind
        )
        self._repeats = bool(content and is_own)
        labels = content and content.below("metadata", "labels")
        self._keys = None if labels and labels.others else tuple(labels.named if labels else ())
        """The labels that count, or None for all."""

    def of(self, record: Projected, sent: Admission) -> _Result:
        if not self._repeats:
            return self._run(record, sent)
        labels = record.metadata.labels
        counted = tuple(labels.items() if self._keys is None else map(labels.get, self._keys))
        content = bytes(record.encoded), counted, bool(labels), sent.operation
        if (known := self._known.get(content)) is None:
            self._known[content] = known = self._run(record, sent)
            return known
        target, own = TargetId(self._kind, record.key), record.metadata
        found, doubt = known
        return [
            Outcome(target, each.pending, own.uid, own.creation_timestamp, *each[4:])
            if isinstance(each, Outcome)
            else each
            for each in found
        ], doubt

    def _run(self, record: Projected, sent: Admission) -> _Result:
        return outcomes(self._cluster, self._rule, self._kind, record, sent, self._budget.for_one())
