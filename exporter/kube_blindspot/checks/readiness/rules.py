"""Judges one rule: what its status says about nodes, and whether it can work at all."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from heapq import nsmallest
from typing import TypeVar

from kube_blindspot.checks.model import Cause, Finding, Result, Unjudged
from kube_blindspot.checks.readiness.findings import (
    EVALUATION_STALE,
    EVALUATION_WRONG,
    RULE_INERT,
    STALE_GAUGE,
    ReadinessSettings,
    RuleUnobserved,
    recheck,
)
from kube_blindspot.checks.readiness.gates import Gate
from kube_blindspot.checks.readiness.records import RULES, Rule
from kube_blindspot.checks.readiness.shards import STATUS_FIELDS
from kube_blindspot.checks.readiness.survey import Dispute, Leftover, Mismatch, Survey, survey
from kube_blindspot.cluster.nodes import NODES
from kube_blindspot.cluster.records import Key
from kube_blindspot.cluster.refs import ObjectRef
from kube_blindspot.cluster.view import Cluster
from kube_blindspot.text import counted, some_of

_FINALIZER = "readiness.node.x-k8s.io/cleanup-taints"
_NODES_NAMED_PER_CAUSE = 20
_CATCH_UP = timedelta(minutes=1)
_NODES_TIMED = 100
_NEVER = datetime.max.replace(tzinfo=UTC)
_ENTRY_CAP = 5000
_NEAR = 0.8
# The JSON around the names in one entry of nodeEvaluations, and in each of its conditionResults.
_ENTRY_BYTES = 105
_RESULT_BYTES = 85

_LEFTOVER_ADVICE = {
    "deleted_node": (
        "No such Node exists",
        "Restart node-readiness-controller: it prunes deleted nodes when it starts, not when "
        "they go.",
    ),
    "unmatched_node": (
        "The rule no longer selects this Node",
        "Restore the node's labels if it should be selected. Otherwise remove the entry from the "
        "status, as the runbook shows: nodeEvaluations keeps it even across a restart.",
    ),
}

_Dated = tuple[Cause, datetime | None]
_PerNode = TypeVar("_PerNode", Leftover, Mismatch)


def rule_keys(cluster: Cluster) -> Iterable[Key]:
    return cluster.table(RULES).keys()


def judge_rule(cluster: Cluster, key: Key) -> Iterator[Result]:
    rules = cluster.table(RULES)
    rule = rules.get(key)
    if rule is None:
        return
    ref, gate = rules.ref(rule), Gate.of(rule)
    # The status of a dry run or of a rule being deleted is frozen on purpose.
    found = survey(cluster, gate) if gate.active else Survey()
    if gate.unsupported:
        yield Unjudged("unsupported_rule", str(ref), gate.unsupported)
    elif not gate.selector_valid:
        advice = "the controller cannot parse spec.nodeSelector, so the rule guards no node"
        yield Unjudged("invalid_selector", str(ref), advice)
    else:
        yield from _stale(ref, found.leftovers)
    yield from _wrong(cluster, rule, ref, found.mismatches)
    yield from _inert(
        ref,
        [
            *_unobserved(rule, ref),
            *_conflicts(gate, found.disputes),
            *(_near_cap(cluster, rule, ref, found) if gate.active else ()),
        ],
    )


def _named(items: Sequence[_PerNode]) -> Iterator[_PerNode]:
    """The nodes that get a cause of their own. The summary counts them all."""
    for cause in sorted({item.cause for item in items}):
        same = sorted((item for item in items if item.cause == cause), key=lambda item: item.node)
        yield from same[:_NODES_NAMED_PER_CAUSE]


def _stale(ref: ObjectRef, leftovers: list[Leftover]) -> Iterator[Result]:
    counts = Counter((field, each.cause) for each in leftovers for field in each.fields)
    for field in STATUS_FIELDS:
        for cause in EVALUATION_STALE.causes:
            yield STALE_GAUGE.sample(counts[field, cause], ref.name, field, cause)
    if not leftovers:
        return
    causes = []
    for each in _named(leftovers):
        state, fix = _LEFTOVER_ADVICE[each.cause]
        message = f"{state}, but it is still in {', '.join(each.fields)}."
        causes.append(Cause(each.cause, f"Node/{each.node}", message, fix))
    yield Finding(
        EVALUATION_STALE,
        ref,
        f"The status of rule {ref.name} still lists {counted(len(leftovers), 'node')} that it no "
        f"longer covers: {some_of(each.node for each in leftovers)}.",
        tuple(causes),
    )


def _wrong(
    cluster: Cluster, rule: Rule, ref: ObjectRef, mismatches: list[Mismatch]
) -> Iterator[Result]:
    if not mismatches:
        return
    if not rule.status.node_evaluations:
        if rule.status.observed_generation:
            advice = "its status has no nodeEvaluations to compare; its taints are still judged"
            yield Unjudged("no_evaluations", str(ref), advice)
        return
    if _only_catching_up(cluster, mismatches):
        return
    nodes = cluster.table(NODES)
    culprits = [(each, nodes.ref(("", each.node))) for each in _named(mismatches)]
    yield Finding(
        EVALUATION_WRONG,
        ref,
        f"The status of rule {ref.name} is wrong about {counted(len(mismatches), 'node')}: "
        f"{some_of(each.node for each in mismatches)}.",
        tuple(Cause(each.cause, str(node), each.message, recheck(node)) for each, node in culprits),
        since=_earliest(each.since for each in mismatches),
        follows_from=frozenset([RuleUnobserved(ref.name)]),
    )


def _only_catching_up(cluster: Cluster, mismatches: list[Mismatch]) -> bool:
    """A busy controller is always behind on some node; those lags must not add up to one hold."""
    oldest = nsmallest(_NODES_TIMED, mismatches, key=lambda each: (each.since or _NEVER, each.node))
    # A list, not a generator: a condition that a run does not name has ended.
    lasting = [cluster.lasted(("node", each.node), _CATCH_UP) for each in oldest]
    return cluster.lasted("any node", _CATCH_UP) is not None and not any(lasting)


def _earliest(times: Iterable[datetime | None]) -> datetime | None:
    return min(filter(None, times), default=None)


def _inert(ref: ObjectRef, dated: list[_Dated]) -> Iterator[Finding]:
    causes = tuple(cause for cause, _ in dated)
    states = {
        "unobserved": "is waiting for the controller",
        "conflict": "fights another rule over its taint",
        "status_near_cap": "is running out of room for its status",
    }
    names = dict.fromkeys(cause.cause for cause in causes)
    if causes:
        yield Finding(
            RULE_INERT,
            ref,
            f"Rule {ref.name} {' and '.join(states[name] for name in names)}.",
            causes,
            since=_earliest(since for _, since in dated),
            explains=frozenset([RuleUnobserved(ref.name)] if "unobserved" in names else []),
        )


def _unobserved(rule: Rule, ref: ObjectRef) -> Iterator[_Dated]:
    metadata, observed = rule.metadata, rule.status.observed_generation
    if rule.deleting:
        # Deletion raises the generation, and the controller never records that one.
        if _FINALIZER not in metadata.finalizers:
            return
        message = "It is being deleted, but the controller has not finished removing its taints."
        since = metadata.deletion_timestamp
    elif observed >= metadata.generation:
        return
    elif observed:
        message = f"Its generation is {metadata.generation}; the controller last saw {observed}."
        since = None
    else:
        message = "The controller has never finished a pass over it: it has no observedGeneration."
        since = metadata.creation_timestamp
    fix = "Check that node-readiness-controller is running and is the leader, and read its log."
    yield Cause("unobserved", str(ref), message, fix), since


def _conflicts(gate: Gate, disputes: list[Dispute]) -> Iterator[_Dated]:
    for other in sorted({each.other_rule for each in disputes}):
        shared = [each for each in disputes if each.other_rule == other]
        cause = Cause(
            "conflict",
            f"{RULES.kind}/{other}",
            f"Both rules manage {gate.taint}, and on {some_of(each.node for each in shared)} one "
            "adds it while the other removes it. Pods can be scheduled in between.",
            "Give each rule a taint key of its own, or merge their conditions into one rule. The "
            "spec is immutable: create the new rule before you delete the old one.",
        )
        yield cause, _earliest(each.since for each in shared)


def _near_cap(cluster: Cluster, rule: Rule, ref: ObjectRef, found: Survey) -> Iterator[_Dated]:
    entries = len(rule.status.node_evaluations)
    size, limit = _status_bytes(rule), cluster.settings(ReadinessSettings).max_object_bytes
    if entries > _NEAR * _ENTRY_CAP:
        state = f"of the {_ENTRY_CAP} that the API allows"
    elif size > _NEAR * limit:
        state = f"and fills about {min(size / limit, 1):.0%} of the {limit // 1024} KiB limit"
    else:
        return
    gone = sum(
        each.cause == "deleted_node" and "nodeEvaluations" in each.fields
        for each in found.leftovers
    )
    fix = (
        f"Restart node-readiness-controller now, to prune {counted(gone, 'deleted node')}. At the "
        "limit a restart no longer helps: empty the list first, as the runbook shows."
        if gone
        else "Split the rule into several with selectors that do not overlap."
    )
    message = (
        f"status.nodeEvaluations has {counted(entries, 'entry', 'entries')} {state}. "
        "At the limit, no new node is recorded."
    )
    yield Cause("status_near_cap", str(ref), message, fix), None


def _status_bytes(rule: Rule) -> int:
    """With a few conditions, etcd refuses the object well before the list is full."""
    status = rule.status
    per_entry = _ENTRY_BYTES + sum(_RESULT_BYTES + len(c.type) for c in rule.spec.conditions)
    return sum(per_entry + len(entry.node_name) for entry in status.node_evaluations) + sum(
        len(name) + len('"",') for name in status.applied_nodes
    )
