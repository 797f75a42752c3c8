"""Flux objects that fail, wait for ever, or are no longer looked at."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from kube_blindspot.checks.delivery.failures import WAITING, Failure, failure_of
from kube_blindspot.checks.delivery.findings import FORGOTTEN, SILENCE, STOPPED, SUSPENDED
from kube_blindspot.cluster.records import Key
from kube_blindspot.cluster.refs import ObjectRef
from kube_blindspot.cluster.resources import Resource
from kube_blindspot.cluster.view import SETTLING, Cluster, is_new, is_older
from kube_blindspot.durations import earliest, format_timestamp
from kube_blindspot.model.advice import Step, patch_step
from kube_blindspot.model.facts import NotDelivering
from kube_blindspot.model.results import Cause, Finding, UndecidedError
from kube_blindspot.systems.flux import (
    HELM_RELEASES,
    KUSTOMIZATIONS,
    SOURCES,
    FluxObject,
    by_source,
)
from kube_blindspot.text import command, counted, quoting, some_of

_Kind = Resource[FluxObject]
_Dated = tuple[Cause, datetime | None]
_NO_ARTIFACT = ("ArtifactFailed", "SourceNotReady")
_GAVE_UP = ("RetriesExceeded", "MissingRollbackTarget")
# Helm's retries, each with its timeout and its rollback, are meant to get over a failure.
_RETRYING = timedelta(minutes=30)
_SEE_CONTROLLER = Step(
    "See that its controller runs, holds its Lease, and watches this namespace and shard.",
    "flux check",
)
_NEVER = datetime.max.replace(tzinfo=UTC)


def judge_flux(kind: _Kind, cluster: Cluster, record: FluxObject) -> Iterator[Finding]:
    # An OCI HelmRepository is only data, and has no status.
    if record.deleting or record.spec.type == "oci" or is_new(cluster, record):
        return
    ref = cluster.table(kind).ref(record)
    own = frozenset({NotDelivering(str(ref))})
    if record.spec.suspend:
        yield from _suspended(cluster, kind, record, ref, own)
        return
    failure = failure_of(cluster, kind.kind, record)
    if failure is None:
        found = list(_not_reconciled(cluster, kind, record, ref))
    elif failure.reason == WAITING:
        found = [(cause, None) for cause in _dependencies(cluster, kind, record, {record.key})]
        found = found or list(_waits_in_vain(cluster, record, ref))
    else:
        found = list(_failing(cluster, kind, record, failure))
    if found:
        causes = tuple(cause for cause, _ in found)
        above = {cause.culprit for cause in causes}
        if causes[0].cause == "source_failing":
            above |= {"/".join((source, *key)) for source, key in record.sources}
        yield Finding(
            STOPPED,
            ref,
            _summary(cluster, kind, record, ref),
            causes,
            earliest(*(since for _, since in found)),
            explains=own,
            follows_from=frozenset(map(NotDelivering, above)),
        )


def _summary(cluster: Cluster, kind: _Kind, record: FluxObject, ref: ObjectRef) -> str:
    if kind.kind not in SOURCES:
        revision = record.status.last_applied_revision
        stays = f" It stays at {revision}." if revision else ""
        return f"{ref} no longer applies what is merged.{stays}"
    tables = cluster.table(KUSTOMIZATIONS), cluster.table(HELM_RELEASES)
    users = [
        str(t.ref(each)) for t in tables for each in t.where(by_source, (ref.kind, record.key))
    ]
    if not users:
        return f"{ref} fetches nothing new."
    return (
        f"{ref} fetches nothing new, so no change reaches {counted(len(users), 'object')} that may "
        f"still say Ready: {some_of(users, 3)}."
    )


def _failing(
    cluster: Cluster, kind: _Kind, record: FluxObject, failure: Failure
) -> Iterator[_Dated]:
    ref, since = cluster.table(kind).ref(record), failure.since
    said, describe = quoting("It", failure.message), ref.kubectl("describe")
    if kind is KUSTOMIZATIONS and not cluster.watching and not _has_failed_runs(record):
        # Its condition is written anew at each attempt, and nothing else dates the failure.
        since = None
    elif not is_older(cluster, since or record.metadata.creation_timestamp, SETTLING):
        return
    if kind.kind in SOURCES:
        step = Step("Check its address, its ref or version, and its credentials.", describe)
        yield (
            Cause("source_failing", str(ref), f"It fails with {failure.reason}.{said}", step),
            since,
        )
    elif "path not found" in failure.message:
        step = Step("Correct spec.path, or restore that folder.", ref.kubectl("edit"))
        yield Cause("source_failing", str(ref), f"Its source lacks its path.{said}", step), since
    elif failure.reason in _NO_ARTIFACT:
        source = "/".join((record.sources[0][0], *record.sources[0][1])) if record.sources else ""
        step = Step(
            "Repair that source, or correct the name or the path that refers to it.", describe
        )
        message = f"It gets nothing from its source {source}.{said}"
        yield Cause("source_failing", source or str(ref), message, step), since
    elif failure.reason in _GAVE_UP:
        yield _gave_up(record, ref), since
    elif (
        kind is KUSTOMIZATIONS or record.condition("Stalled") or is_older(cluster, since, _RETRYING)
    ):
        step = Step("Read what fails in its Events, and fix that in the repository.", describe)
        yield (
            Cause("apply_failing", str(ref), f"It fails with {failure.reason}.{said}", step),
            since,
        )


def _has_failed_runs(record: FluxObject) -> bool:
    return any(attempt.failed for attempt in record.status.history[:1])


def _gave_up(record: FluxObject, ref: ObjectRef) -> Cause:
    released = record.condition("Released") or record.condition("Ready")
    retry = ("reconcile", "helmrelease", ref.name, "--reset")
    return Cause(
        "retries_exhausted",
        str(ref),
        "Flux has given up on this version, and tries again only when the chart or the values "
        "change." + quoting("Helm", released.message if released else ""),
        Step(
            "Once what failed is fixed, have it try again.",
            command("flux", f"--namespace={ref.namespace}", *retry),
        ),
        "To get over short outages, set spec.upgrade.remediation.retries.",
    )


def _dependencies(
    cluster: Cluster, kind: _Kind, record: FluxObject, path: set[Key], fine: set[Key] | None = None
) -> Iterator[Cause]:
    """Those that are not going to become Ready. `fine` spares a second look at the others."""
    table, fine = cluster.table(kind), set() if fine is None else fine
    for key in sorted(set(map(record.key_of, record.spec.depends_on)) - fine):
        other, fix = table.get(key), "Repair that one first."
        failure = failure_of(cluster, kind.kind, other) if other else None
        if table.lacks(key):
            state, fix = "does not exist", "Correct spec.dependsOn, or create what it names."
        elif key in path or (
            failure and len(path) == 1 and _depends_on(cluster, kind, key, record.key)
        ):
            state, fix = "waits for it in turn", "Take one of them out of the other's dependsOn."
        elif (
            other
            and other.spec.suspend
            and (failure or _is_behind(cluster, other) or not other.condition("Ready", "True"))
        ):
            state, fix = "is suspended, and not up to date", "Resume that one first."
        elif (
            other
            and failure
            and (
                any(_dependencies(cluster, kind, other, path | {key}, fine))
                if failure.reason == WAITING
                else any(_failing(cluster, kind, other, failure))
            )
        ):
            state = "is failing"
        else:
            fine.add(key)
            continue
        culprit = table.ref(key)
        yield Cause(
            "dependency_failing", str(culprit), f"It waits for {culprit}, which {state}.", fix
        )


def _depends_on(cluster: Cluster, kind: _Kind, start: Key, wanted: Key) -> bool:
    waiting, seen = [start], {start}
    while waiting:
        if record := cluster.table(kind).get(waiting.pop()):
            fresh = set(map(record.key_of, record.spec.depends_on)) - seen
            waiting, seen = [*waiting, *fresh], seen | fresh
    return wanted in seen


def _waits_in_vain(cluster: Cluster, record: FluxObject, ref: ObjectRef) -> Iterator[_Dated]:
    """Its condition does not move while it waits, so only a watch shows for how long."""
    ready = record.condition("Ready")
    if not cluster.watching and ready and is_older(cluster, ready.last_transition_time, SILENCE):
        advice = "It waits for dependencies that do not fail. `blindspot serve` can tell how long."
        raise UndecidedError(advice, reason="change_undated")
    if start := cluster.lasted("waiting", SILENCE):
        message = "It still waits for its dependencies, and none of them fails."
        yield Cause("not_reconciled", str(ref), message, _SEE_CONTROLLER), start.wall


def _is_behind(cluster: Cluster, record: FluxObject) -> bool:
    applied = record.status.last_applied_revision
    return any(
        applied and source.status.artifact.revision not in ("", applied)
        for name, key in record.sources
        if name in SOURCES and (source := cluster.table(SOURCES[name]).get(key))
    )


def _not_reconciled(
    cluster: Cluster, kind: _Kind, record: FluxObject, ref: ObjectRef
) -> Iterator[_Dated]:
    ready, since = record.condition("Ready"), record.metadata.creation_timestamp
    if not record.status.conditions:
        message = "No controller has ever looked at it."
        is_late = is_older(cluster, since, SILENCE)
    elif kind is KUSTOMIZATIONS and ready:
        # Each run takes Ready through Unknown, so its time is that of the last run.
        since = ready.last_transition_time
        message = f"Its last run was at {format_timestamp(since or _NEVER)}."
        is_late = is_older(cluster, since, max(SILENCE, 3 * _period(record)))
    elif record.metadata.generation > _seen_generation(record):
        if not cluster.watching:
            advice = (
                "Its controller has not seen its last change. `blindspot serve` can tell how late."
            )
            raise UndecidedError(advice, reason="change_undated")
        start = cluster.lasted(("unseen", _seen_generation(record)), SILENCE)
        message, since = (
            "Its controller has not seen its last change.",
            start.wall if start else None,
        )
        is_late = start is not None
    else:
        return
    if is_late:
        yield Cause("not_reconciled", str(ref), message, _SEE_CONTROLLER), since


def _seen_generation(record: FluxObject) -> int:
    status = record.status
    return max(status.observed_generation, *(c.observed_generation for c in status.conditions))


def _period(record: FluxObject) -> timedelta:
    try:
        return record.period
    except ValueError as error:
        raise UndecidedError(f"{error}.", reason="interval_unknown") from None


def _suspended(
    cluster: Cluster, kind: _Kind, record: FluxObject, ref: ObjectRef, own: frozenset[NotDelivering]
) -> Iterator[Finding]:
    ready = record.condition("Ready")
    if kind is KUSTOMIZATIONS:
        since = ready.last_transition_time if ready and _is_behind(cluster, record) else None
        is_forgotten = is_older(cluster, since, FORGOTTEN)
    else:
        start = cluster.lasted("suspended", FORGOTTEN)
        since, is_forgotten = start.wall if start else None, start is not None
    if is_forgotten:
        text = "Resume it once you know that all that was merged since may be applied at once."
        step = patch_step(text, ref, {"spec": {"suspend": False}}, ends_cause=False)
        cause = Cause("suspended", str(ref), "spec.suspend is true.", step)
        summary = f"{ref} is suspended, so nothing that is merged reaches the cluster through it."
        yield Finding(SUSPENDED, ref, summary, (cause,), since, explains=own)
