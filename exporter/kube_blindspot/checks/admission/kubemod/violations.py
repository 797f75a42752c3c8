"""Runs KubeMod's rules on replicas over the live workloads."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any
from zlib import crc32

from kube_blindspot.checks.admission.examples import place_named
from kube_blindspot.checks.admission.findings import RULE_VIOLATED
from kube_blindspot.checks.admission.kubemod.enforcing import ModRuleGuard
from kube_blindspot.checks.admission.kubemod.rules import RejectRule, dragnet, envelope, kind_of
from kube_blindspot.checks.admission.policies import guards_at, guards_by_home
from kube_blindspot.checks.admission.subresources import (
    BUILT_IN_SCALES,
    DEPLOYMENT,
    REPLICA_SET,
    Attempt,
    Subresource,
    all_doors,
)
from kube_blindspot.cluster.projection import Path, Projected, projection
from kube_blindspot.cluster.records import Key
from kube_blindspot.cluster.refs import ObjectRef
from kube_blindspot.cluster.resources import Resource
from kube_blindspot.cluster.view import Cluster, derived
from kube_blindspot.kube.nodes import NAMESPACES
from kube_blindspot.model.check import Grant
from kube_blindspot.model.results import Cause, Finding, Result, UndecidedError
from kube_blindspot.systems.kubemod.evaluation import OPEN, PartialObject
from kube_blindspot.text import counted, some_of

# A key per workload would list every workload again whenever one is added.
_SHARDS = 1024
_MANAGED = ("metadata", "managedFields")
_OWNERS = ("metadata", "ownerReferences")
_REVISION = ("metadata", "annotations", "deployment.kubernetes.io/revision")
_TEMPLATE_LABELS = ("spec", "template", "metadata", "labels")
_RUNNING = ("status", "replicas")


def _by_shard(workload: Projected) -> tuple[int]:
    return (crc32("/".join(workload.key).encode()) % _SHARDS,)


def _by_deployment(replica_set: Projected) -> list[Key]:
    return [
        (replica_set.namespace, str(owner.get("name")))
        for owner in _maps(_at(replica_set.fields, _OWNERS))
        if owner.get("kind") == "Deployment" and owner.get("controller")
    ]


def _at(value: Any, path: Path) -> Any:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _maps(value: Any) -> list[dict[str, Any]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _ownership(door: Subresource) -> Path:
    return ("fieldsV1", *(f"f:{key}" for key in door.field))


def _judges(guard: object, door: Subresource) -> bool:
    if not isinstance(guard, ModRuleGuard) or not guard.reads(door.field):
        return False
    blocks_rollouts = door == REPLICA_SET and guard.rule.runs_on("CREATE") and guard.accepts(door)
    return blocks_rollouts or guard.sees_parent(door)


@derived()
def _workloads(cluster: Cluster) -> dict[Subresource, Resource[Projected]]:
    """A resource for each kind that some rule needs, with the fields of all of them."""
    routing = dragnet(cluster)
    if routing.known and not routing.hooks:
        return {}
    guards = [g for at_home in guards_by_home(cluster).values() for g in at_home]
    rules = [guard for guard in guards if isinstance(guard, ModRuleGuard)]
    wanted: dict[Subresource, set[Path]] = {}
    for door in all_doors(cluster):
        paths = [guard.rule.paths for guard in rules if door.scales and _judges(guard, door)]
        if paths and not any((d.group, d.kind) == (door.group, door.kind) for d in wanted):
            wanted[door] = set().union(*paths)
    if REPLICA_SET in wanted:
        for_new_set = {path for path in wanted[REPLICA_SET] if path[0] == "spec"}
        wanted.setdefault(DEPLOYMENT, set()).update(for_new_set, [_TEMPLATE_LABELS, _RUNNING])
        wanted[REPLICA_SET] |= {_REVISION, *((*_OWNERS, k) for k in ("kind", "name", "controller"))}
    for door, fields in wanted.items():
        writer = (("manager",), ("subresource",), _ownership(door))
        fields |= {door.field, *((*_MANAGED, *path) for path in writer)}
    return {door: projection(kind_of(door), fields) for door, fields in wanted.items()}


@derived()
def _rules_for(cluster: Cluster, door: Subresource, home: str) -> tuple[RejectRule, ...]:
    guards = (guard for guard in guards_at(cluster, home) if isinstance(guard, ModRuleGuard))
    return tuple(guard.rule for guard in guards if _judges(guard, door))


def workload_grants(cluster: Cluster) -> list[Grant]:
    return [Grant(door.group, door.plural) for door in _workloads(cluster)]


def workload_keys(cluster: Cluster) -> Iterator[tuple[Subresource, int]]:
    for door, resource in _workloads(cluster).items():
        yield from ((door, shard) for shard in cluster.table(resource).distinct(_by_shard))


def judge_workloads(cluster: Cluster, key: tuple[Subresource, int]) -> Iterator[Result]:
    door, shard = key
    resource = _workloads(cluster).get(door)
    if resource is None:
        return
    table = cluster.table(resource)
    for record in table.where(_by_shard, shard):
        # Deployments keep their old ReplicaSets at zero.
        retired = _at(record.fields, door.field) == 0 and _by_deployment(record)
        if not record.deleting and not (door == REPLICA_SET and retired):
            yield from _Workload(cluster, door, record, table.ref(record)).judge()


@dataclass(frozen=True)
class _Workload:
    cluster: Cluster
    door: Subresource
    record: Projected
    ref: ObjectRef

    def judge(self) -> Iterator[Result]:
        causes: dict[ObjectRef, list[Cause]] = {}
        questions = [(self.door, self._own_breach)]
        if self.door == DEPLOYMENT:
            questions.append((REPLICA_SET, self._rejected_controller))
        for door, question in questions:
            for home in {"", self.ref.namespace}:
                for rule in _rules_for(self.cluster, door, home):
                    try:
                        if rule.reaches(self.ref.namespace):
                            causes.setdefault(rule.ref, []).extend(question(rule))
                    except UndecidedError as doubt:
                        yield doubt.about(str(rule.ref))
        for policy, found in causes.items():
            if found:
                verb = "has" if found[0].cause != "controller_rejected" else "cannot get"
                summary = f"{self.ref} {verb} {self._count}, which {policy} rejects."
                yield Finding(RULE_VIOLATED, self.ref, summary, tuple(found), detail=str(policy))

    @property
    def _replicas(self) -> Any:
        stated = _at(self.record.fields, self.door.field)
        # The API server's default, which a manifest may leave to it.
        return 1 if stated is None and self.door in BUILT_IN_SCALES else stated

    @property
    def _count(self) -> str:
        replicas = self._replicas
        return counted(replicas, "replica") if type(replicas) is int else "a replica count"

    def _rejects(
        self, rule: RejectRule, door: Subresource, fields: dict[str, Any], labels: Any
    ) -> bool:
        """Whether KubeMod is sent the object, and the rule matches it."""
        place = place_named(self.cluster, self.ref.namespace)
        attempt = Attempt(door, place, self.ref.name, labels)
        if not dragnet(self.cluster).may_send(attempt, *door.parent_requests):
            return False
        root = fields | envelope(door, place)
        if door in BUILT_IN_SCALES and isinstance(spec := fields.get("spec", {}), dict):
            root["spec"] = spec | {"replicas": self._replicas}
        if place.name and isinstance(metadata := root.setdefault("metadata", {}), dict):
            root["metadata"] = type(metadata)(metadata, namespace=place.name)
        if rule.reads(("syntheticRefs",)) and not self.cluster.table(NAMESPACES).get(
            ("", place.name)
        ):
            root["syntheticRefs"] = OPEN
        verdict = rule.matches(root)
        if verdict is None:
            raise rule.unsupported("it reads a namespace or a ReplicaSet that is not in sight")
        return verdict

    def _own_breach(self, rule: RejectRule) -> Iterator[Cause]:
        door, record = self.door, self.record
        labels = record.metadata.labels
        if not rule.runs_on("UPDATE") or not self._rejects(rule, door, record.fields, labels):
            return
        entries = _maps(_at(record.fields, _MANAGED))
        writers = [entry for entry in entries if _at(entry, _ownership(door)) is not None]
        scalers = {str(w.get("manager", "")) for w in writers if w.get("subresource") == "scale"}
        fix = self._scale_back()
        for manager in sorted(scalers):
            yield Cause(
                "via_scale",
                manager or str(self.ref),
                f"{manager or 'A client'} set the count through /scale. Until it is back within "
                "the rule, KubeMod rejects every other update of this object.",
                f"{fix} Close {door} first, or it can happen again.",
            )
        if not scalers:
            names = some_of(str(writer.get("manager", "")) for writer in writers)
            yield Cause(
                "other_route",
                str(rule.ref),
                (
                    f"The count is managed by {names}. "
                    if names
                    else "No managedFields say how the count was set. "
                )
                + "The object may be older than the rule, or KubeMod was down and ignored. "
                "KubeMod rejects every update that leaves it in breach.",
                fix,
            )

    def _scale_back(self) -> str:
        owners = _by_deployment(self.record) if self.door == REPLICA_SET else []
        ref = replace(self.ref, kind="Deployment", name=owners[0][1]) if owners else self.ref
        scale = ref.kubectl("scale", "--replicas=COUNT")
        return f"Change the rule or, if the workload can bear it, the count ({scale})."

    def _rejected_controller(self, rule: RejectRule) -> Iterator[Cause]:
        table = self.cluster.table(_workloads(self.cluster)[REPLICA_SET])
        current = max(table.where(_by_deployment, self.record.key), key=_recency, default=None)
        if current is None:
            labels = _at(self.record.fields, _TEMPLATE_LABELS)
            labels = labels if isinstance(labels, dict) else {}
            fields = self.record.fields | {"metadata": PartialObject(labels=labels), "status": OPEN}
            has = None if table.complete else _at(self.record.fields, _RUNNING)
        else:
            labels, fields = current.metadata.labels, current.fields
            has = _at(fields, REPLICA_SET.field)
        creating = current is None and table.complete
        if has == self._replicas or not rule.runs_on("CREATE" if creating else "UPDATE"):
            return
        if not self._rejects(rule, REPLICA_SET, fields, labels):
            return
        if has is None and not creating:
            advice = "add the ReplicaSets, to tell whether a Deployment's controller is rejected"
            raise UndecidedError(advice, reason="replicasets_unknown")
        step = "create a ReplicaSet with" if creating else f"take its ReplicaSet from {has} to"
        yield Cause(
            "controller_rejected",
            str(table.ref(current)) if current else str(rule.ref),
            f"The Deployment controller must {step} {self._count}. The rule rejects that, and "
            "the controller retries without end.",
            f"{self._scale_back()} A limit on Deployments and their /scale fails at once instead.",
        )


def _recency(replica_set: Projected) -> tuple[int, str, str]:
    revision = str(_at(replica_set.fields, _REVISION) or "")
    return len(revision), revision, replica_set.name
