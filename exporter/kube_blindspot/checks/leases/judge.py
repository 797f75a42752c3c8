"""Judges one Lease: by its history for losses, and by its silence for a missing leader."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from kube_blindspot.checks.facts import PodLostLease
from kube_blindspot.checks.leases import findings
from kube_blindspot.checks.leases.findings import LEASE_LEADERLESS, LEASE_LOST, LeaseSettings
from kube_blindspot.checks.leases.holders import (
    Holder,
    find_holder,
    heirs,
    is_running,
    may_have_heirs,
    pod_names,
)
from kube_blindspot.checks.leases.records import LEASES, Lease, usable
from kube_blindspot.checks.leases.terms import (
    CLOCK_SLACK,
    ESTABLISHED_AFTER,
    LOST,
    PULSES,
    TERMS,
    Ending,
    Outcome,
    Pulse,
    Terms,
    classified,
    silence_limit,
)
from kube_blindspot.checks.model import Armed, Cause, Finding, Result, Unjudged
from kube_blindspot.cluster.pods import PODS
from kube_blindspot.cluster.records import Key
from kube_blindspot.cluster.refs import ObjectRef
from kube_blindspot.cluster.view import Cluster
from kube_blindspot.durations import format_duration, format_timestamp
from kube_blindspot.text import counted, some_of

_NAMED_CONTENDERS = 5


@dataclass(frozen=True, slots=True)
class _Silence:
    since: datetime
    contenders: tuple[Key, ...]
    """Running pods that ought to be renewing."""


def lease_keys(cluster: Cluster) -> Iterable[Key]:
    return cluster.table(LEASES).keys()


def judge_lease(cluster: Cluster, key: Key) -> Iterator[Result]:
    leases = cluster.table(LEASES)
    if (lease := leases.get(key)) is None:
        return
    ref = leases.ref(lease)
    terms = cluster.journal(TERMS).get(key) if cluster.watching else None
    pulse = cluster.journal(PULSES).get(key) if cluster.watching else None
    seen_renewing = bool(pulse and pulse.seen_renewing)
    established = pulse.established if pulse else lease.tenure >= ESTABLISHED_AFTER
    silence = _silence(cluster, lease, terms, pulse)
    # Like a candidate, wait one duration before believing that nobody writes.
    confirmed = silence and (pulse is None or cluster.elapsed(pulse.at, lease.duration))
    if silence and silence.contenders and established and confirmed:
        yield _leaderless(cluster, ref, lease, silence)
    elif terms and not seen_renewing and _may_be_in_use(cluster, lease, terms, silence):
        yield Armed(LEASE_LEADERLESS, ref, 0)
    if terms and terms.pod_names and terms.holder is None and (seen_renewing or not silence):
        advice = "its holder is no pod that can be found, so a loss looks like a rollout"
        yield Unjudged("holder_unknown", str(ref), advice)
    elif silence and not (silence.contenders and (established or seen_renewing)):
        # Abandoned by an uninstall, or a start-up lock, or else a holder in a long back-off.
        if terms and silence.contenders:
            yield Armed(LEASE_LOST, ref, cluster.settings(LeaseSettings).threshold)
        return
    if terms:
        yield from _judge_terms(cluster, ref, terms)
    else:
        advice = "only a watch can see a term end: run `blindspot serve` to count lost Leases"
        yield Unjudged("needs_history", LEASE_LOST.name, advice)


def _may_be_in_use(cluster: Cluster, lease: Lease, terms: Terms, silence: _Silence | None) -> bool:
    """An earlier process may have known the holder's workload, or have seen a longer term."""
    if silence is None or silence.contenders:
        return True
    return terms.holder is None and may_have_heirs(cluster, lease)


def _silence(
    cluster: Cluster, lease: Lease, terms: Terms | None, pulse: Pulse | None
) -> _Silence | None:
    limit, renewed = silence_limit(lease.duration), lease.spec.renew_time
    seen_renewing = pulse and pulse.seen_renewing
    if renewed and not seen_renewing and cluster.passed(renewed + limit + CLOCK_SLACK):
        since = renewed
    elif pulse and cluster.elapsed(pulse.at, limit):
        since = pulse.at.wall
    else:
        return None
    if terms:
        holder = terms.holder
    else:
        pod = find_holder(cluster.table(PODS), lease)
        holder = Holder.of(pod) if pod else None
    return _Silence(since, _contenders(cluster, lease, holder))


def _contenders(cluster: Cluster, lease: Lease, holder: Holder | None) -> tuple[Key, ...]:
    pods = cluster.table(PODS)
    if holder and (pod := pods.get(holder.key)) and is_running(pod):
        return () if _leads_a_successor(cluster, lease, pod.name) else (pod.key,)
    keys = heirs(cluster, lease, holder)[:_NAMED_CONTENDERS]
    if any(_leads_a_successor(cluster, lease, name) for _, name in keys):
        return ()
    siblings = map(pods.get, keys)
    return tuple(sibling.key for sibling in siblings if sibling and is_running(sibling))


def _leads_a_successor(cluster: Cluster, lease: Lease, pod_name: str) -> bool:
    """An upgrade that renames its Lease leaves the old one behind."""
    renewed = lease.spec.renew_time
    others = (o for o in cluster.table(LEASES).where(pod_names, pod_name) if o.key != lease.key)
    created = filter(None, (other.metadata.creation_timestamp for other in others))
    return any(renewed and moment > renewed - CLOCK_SLACK for moment in created)


def _leaderless(cluster: Cluster, ref: ObjectRef, lease: Lease, silence: _Silence) -> Finding:
    pods, identity = cluster.table(PODS), lease.spec.holder_identity
    state = f"still names {identity}" if identity else "was released and not taken up"
    causes = tuple(
        Cause(
            "not_renewed",
            str(pod),
            f"{pod.name} is running, but the Lease {state} and has not been renewed since "
            f"{format_timestamp(silence.since)}.",
            "If the controller no longer uses this Lease, delete the Lease. Otherwise look for "
            f"refused Lease updates, or for a hang that needs a restart: {pod.kubectl('logs')}",
        )
        for pod in map(pods.ref, silence.contenders)
    )
    summary = f"Nobody renews the Lease {ref.name}, so its controller has no leader."
    # While it was scaled to zero, nobody was meant to renew.
    starts = (usable(pod.status.start_time) for pod in map(pods.get, silence.contenders) if pod)
    since = max(silence.since, min(filter(None, starts), default=silence.since))
    return Finding(LEASE_LEADERLESS, ref, summary, causes, since=since)


def _judge_terms(cluster: Cluster, ref: ObjectRef, terms: Terms) -> Iterator[Result]:
    settings = cluster.settings(LeaseSettings)
    endings = classified(cluster, terms)
    totals = Counter(terms.earlier) + Counter(ending.outcome for ending in endings)
    yield findings.LOSSES.sample(sum(totals[outcome] for outcome in LOST), *terms.key)
    yield findings.HANDOVERS.sample(totals[Outcome.HANDOVER], *terms.key)
    yield findings.OUTAGE_LOSSES.sample(totals[Outcome.OUTAGE], *terms.key)
    yield findings.UNKNOWN_ENDINGS.sample(totals[Outcome.UNKNOWN], *terms.key)
    yield Armed(LEASE_LOST, ref, settings.threshold)
    recent = [ending for ending in endings if not cluster.elapsed(ending.at, settings.window)]
    if excused := [ending for ending in recent if ending.outcome is Outcome.OUTAGE]:
        yield Unjudged(
            "api_server_outage",
            str(ref),
            f"lost {counted(len(excused), 'time')}, last at {format_timestamp(excused[-1].at.wall)}"
            ", together with many other Leases or while the API server was out of reach: look at "
            "the API server and etcd, not at the holder",
        )
    losses = [ending for ending in recent if ending.outcome in LOST]
    if len(losses) >= settings.threshold:
        yield Finding(
            LEASE_LOST,
            ref,
            f"The Lease {ref.name} was lost {counted(len(losses), 'time')} in "
            f"{format_duration(settings.window)}, by "
            f"{some_of(loss.holder.key[1] for loss in losses if loss.holder)}.",
            tuple(sorted(_causes(losses))),
            since=losses[0].at.wall,
            explains=frozenset(
                PodLostLease(*loss.holder.key) for loss in losses if loss.holder and loss.exit
            ),
        )


def _causes(losses: list[Ending]) -> Iterator[Cause]:
    by_pod: dict[tuple[Key, Outcome], list[Ending]] = {}
    for loss in losses:
        if loss.holder:
            by_pod.setdefault((loss.holder.key, loss.outcome), []).append(loss)
    for (key, _), own in by_pod.items():
        pod, times, exit_ = ObjectRef("v1", "Pod", *key), counted(len(own), "time"), own[-1].exit
        if exit_:
            yield Cause(
                "holder_restarted",
                str(pod),
                f"{pod.name} restarted {times} while it led. {exit_.describe()}",
                "Raise the container's memory limit."
                if exit_.oom_killed
                else "If renewals timed out, raise the CPU request and remove any CPU limit. See "
                f"whether the loss or a crash came first: {exit_.logs_command(pod)}",
            )
        else:
            yield Cause(
                "holder_alive",
                str(pod),
                f"Another candidate took over {times} while {pod.name} kept running and had not "
                "released the Lease.",
                "It renewed too late. Look for CPU throttling, long pauses, or a slow path from "
                f"its node to the API server: {pod.kubectl('logs', '--tail=100')}",
            )
