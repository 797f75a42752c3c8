"""Turns the state of a rule into findings and metrics."""

import math
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from kube_blindspot.checks.kyverno.assessment import Assessment, State, assess
from kube_blindspot.checks.kyverno.causes import logs
from kube_blindspot.checks.kyverno.findings import (
    MATCHED_GAUGE,
    PENDING_GAUGE,
    RULE_BLOCKED,
    RULE_STARVED,
)
from kube_blindspot.checks.kyverno.requests import activity_of
from kube_blindspot.checks.kyverno.rules import Rule, find_rule
from kube_blindspot.checks.kyverno.settings import scan_interval
from kube_blindspot.checks.kyverno.tally import Pending
from kube_blindspot.cluster.refs import ObjectRef
from kube_blindspot.cluster.view import Cluster, is_older
from kube_blindspot.durations import format_duration, latest
from kube_blindspot.model.advice import Step
from kube_blindspot.model.facts import FieldNotPatched
from kube_blindspot.model.results import AwaitingHistory, Cause, Finding, Result, Unjudged
from kube_blindspot.systems.kyverno.installation import configuration, installation, leader
from kube_blindspot.systems.kyverno.records import POLICIES, RuleId
from kube_blindspot.systems.kyverno.update_requests import REQUESTS, by_policy
from kube_blindspot.text import counted, some_of

_MOST_PER_CAUSE = 10
_MOST_FIELDS = 10
_FIRST_LOOK = timedelta(seconds=10)


def judge_rule(cluster: Cluster, named: RuleId) -> Iterator[Result]:
    rule = find_rule(cluster, named)
    if rule is None:
        return
    assessed = assess(cluster, rule)
    found = assessed.coverage
    yield from _unjudged(cluster, assessed)
    if assessed.triggers_known and (rule.on_existing or rule.kinds):
        yield MATCHED_GAUGE.sample(found.intended, *named.policy, named.name)
        if found.pending_count or not found.undecided:
            yield PENDING_GAUGE.sample(found.pending_count, *named.policy, named.name)
    ref = cluster.table(POLICIES[named.policy.kind]).ref(named.policy.key)
    if assessed.state is State.BLOCKED:
        yield _blocked(assessed, ref)
    elif assessed.state is State.WAITING and (interval := scan_interval(cluster)):
        yield from _starved(cluster, assessed, ref, 2 * interval)


def _unjudged(cluster: Cluster, assessed: Assessment) -> Iterator[Unjudged]:
    subject = str(assessed.rule.id)
    for reason in sorted({reason for reason, _ in assessed.gaps}):
        yield Unjudged(reason, subject, " ".join(a for r, a in assessed.gaps if r == reason))
    if assessed.undecidable and not assessed.gaps:
        advice = f"Its effect cannot be decided: {assessed.undecidable}. Its triggers are judged."
        yield Unjudged("effect_undecidable", subject, advice)
    if assessed.rule.on_existing or _names_a_group(assessed.rule):
        for unknown, advice in _unknown_configuration(cluster):
            yield Unjudged("configuration_unknown", unknown, advice)


def _names_a_group(rule: Rule) -> bool:
    return any(kind.group not in ("", "*") for block in rule.match.blocks for kind in block.kinds)


def _unknown_configuration(cluster: Cluster) -> Iterator[tuple[str, str]]:
    kyverno, config = installation(cluster), configuration(cluster)
    if kyverno.deployment is None:
        yield (
            "Kyverno's background controller",
            "Found no Deployment labelled app.kubernetes.io/component=background-controller. The "
            "chart's defaults are assumed, and causes that depend on the version are left out.",
        )
    elif kyverno.version is None:
        advice = "Kyverno's image tag has no version, so version-specific causes are not checked."
        yield "Kyverno's version", advice
    if scan_interval(cluster) is None:
        yield "BACKGROUND_SCAN_INTERVAL", "It is set by reference. Set scanInterval for this check."
    if not config.known:
        yield str(config.ref), "It is missing or unreadable, so resourceFilters are unknown."


def _title(rule: Rule, ref: ObjectRef) -> str:
    return f"Rule {rule.id.name} of {ref}" if rule.id.name else str(ref)


def _unpatched(targets: Iterable[Pending]) -> frozenset[FieldNotPatched]:
    return frozenset(
        FieldNotPatched(outcome.target.kind.group, outcome.target.kind.kind, *outcome.target.key, p)
        for outcome, _ in targets
        for p in outcome.lacking[:_MOST_FIELDS]
    )


def _blocked(assessed: Assessment, ref: ObjectRef) -> Finding:
    rule, found = assessed.rule, assessed.coverage
    summary = f"{_title(rule, ref)} matches {counted(found.intended, 'object')} and is blocked"
    if found.pending_count:
        first = (assessed.cut_off or found.pending)[0].outcome.target
        summary += f", with {counted(found.pending_count, 'target')} pending, such as {first}."
    else:
        summary += f". Whether its work is done cannot be decided: {assessed.undecidable}."
    by_cause: dict[str, list[Cause]] = {}
    for cause in assessed.blockers:
        by_cause.setdefault(cause.cause, []).append(cause)
    return Finding(
        RULE_BLOCKED,
        ref,
        summary,
        tuple(cause for alike in by_cause.values() for cause in alike[:_MOST_PER_CAUSE]),
        since=assessed.since,
        detail=rule.id.name,
        explains=_unpatched(assessed.cut_off),
    )


def _starved(
    cluster: Cluster, assessed: Assessment, ref: ObjectRef, window: timedelta
) -> Iterator[Result]:
    rule, requests = assessed.rule, cluster.table(REQUESTS)
    term = rule.revision, leader(cluster).since
    overdue = [
        (target, since)
        for target in assessed.coverage.pending
        if (since := _overdue_since(cluster, rule, target, window))
    ]
    causes = [_target_pending(cluster, rule, t, window) for t, _ in overdue[:_MOST_PER_CAUSE]]
    starts = [since for _, since in overdue]
    quiet = False
    if _expects_requests(cluster, assessed):
        activity = activity_of(cluster, rule.id.policy)
        silent = cluster.lasted(("silent", term, requests.gaps, activity.seen), window)
        quiet = activity.last is None or cluster.elapsed(activity.last, window)
        if silent:
            causes.append(_no_requests(cluster, assessed, ref, window))
            starts.append(silent.wall)
    # Not any(): each target's history lasts only while every run asks about it.
    if True in [_may_be_overdue(cluster, target, window) for target in assessed.coverage.pending]:
        # No number of requests ends it: they may all fail to help.
        yield AwaitingHistory(RULE_STARVED, ref, threshold=math.inf, detail=rule.id.name)
    elif quiet:
        yield AwaitingHistory(RULE_STARVED, ref, threshold=0, detail=rule.id.name)
    if causes:
        symptom = "leaves targets unchanged" if overdue else "makes no UpdateRequest"
        yield Finding(
            RULE_STARVED,
            ref,
            f"{_title(rule, ref)} matches {counted(assessed.coverage.intended, 'object')} and "
            f"{symptom}, though nothing is known to block it.",
            tuple(causes),
            since=min(starts),
            detail=rule.id.name,
            explains=_unpatched(target for target, _ in overdue),
        )


def _overdue_since(
    cluster: Cluster, rule: Rule, target: Pending, window: timedelta
) -> datetime | None:
    leading = leader(cluster).since
    if cluster.watching:
        same = target.outcome.target, target.outcome.uid, rule.revision, leading
        start = cluster.lasted(same, window)
        return start.wall if start else None
    if rule.changed is None or target.since is None:
        # A manifest without a time may never have been applied.
        return None
    since = latest(rule.changed, target.since, leading)
    return since if since and is_older(cluster, since, window) else None


def _may_be_overdue(cluster: Cluster, target: Pending, window: timedelta) -> bool:
    """Whether an open alert may be about it. A new process, leader or spec is no recovery."""
    first_look = cluster.lasted("waiting", timedelta())
    start = cluster.lasted((target.outcome.target, target.outcome.uid), timedelta())
    if first_look is None or start is None:
        return False
    found_pending = start.observed - first_look.observed < _FIRST_LOOK
    return cluster.elapsed(start, window) or (
        found_pending and (target.since is None or is_older(cluster, target.since, window))
    )


def _expects_requests(cluster: Cluster, assessed: Assessment) -> bool:
    requests = cluster.table(REQUESTS)
    return (
        cluster.watching
        and assessed.coverage.expected > 0
        and assessed.rule.always_requests
        and configuration(cluster).known
        and requests.complete
        and not requests.where(by_policy, assessed.rule.id.policy)
    )


def _target_pending(cluster: Cluster, rule: Rule, target: Pending, window: timedelta) -> Cause:
    outcome = target.outcome
    fields = some_of(".".join(path) for path in outcome.lacking)
    state = f"still lacks the rule's {fields}" if fields else "still does not exist"
    return Cause(
        "target_pending",
        str(outcome.target.kind.ref(outcome.target.key)),
        f"{outcome.target} {state} after two scan intervals ({format_duration(window)})."
        + _requests_seen(cluster, rule, window),
        "Look for a webhook that refuses the change, or a controller that undoes it.",
        Step("Look for errors in Kyverno's log.", logs(installation(cluster))),
    )


def _requests_seen(cluster: Cluster, rule: Rule, window: timedelta) -> str:
    requests = cluster.table(REQUESTS)
    if not cluster.watching or not requests.known:
        return ""
    activity = activity_of(cluster, rule.id.policy)
    if activity.last is None or cluster.elapsed(activity.last, window):
        return " No new UpdateRequest was seen in that time."
    if any(not cluster.elapsed(streak.last, window) for streak in activity.streaks.values()):
        return " The policy's UpdateRequests fail."
    return " The policy does make UpdateRequests, and none was seen to fail."


def _no_requests(
    cluster: Cluster, assessed: Assessment, ref: ObjectRef, window: timedelta
) -> Cause:
    steps = [step for cause in assessed.denied for step in cause.steps]
    if not assessed.reachable and not assessed.rule.cel:
        steps.append(Step("Write each kind as group/version/Kind, and each name in full."))
    search = """Search Kyverno's log for the policy and for "failed to list"."""
    return Cause(
        "no_requests_seen",
        str(ref),
        "Every background pass should make an UpdateRequest for this policy, even with nothing to "
        f"change, but two scan intervals ({format_duration(window)}) showed none."
        + "".join(f" {cause.message}" for cause in assessed.denied),
        *steps,
        Step(search, logs(installation(cluster))),
    )
