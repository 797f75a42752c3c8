"""A Lease that nobody renews, and the pods that ought to."""

from dataclasses import dataclass
from datetime import datetime

from kube_blindspot.checks.leases.findings import LEASE_LEADERLESS
from kube_blindspot.cluster.records import Key
from kube_blindspot.cluster.refs import ObjectRef
from kube_blindspot.cluster.view import Cluster
from kube_blindspot.durations import format_timestamp, usable
from kube_blindspot.kube.leader_election.holders import (
    Holder,
    candidates_for,
    find_holder,
    pod_names,
)
from kube_blindspot.kube.leader_election.leases import LEASES, Lease
from kube_blindspot.kube.leader_election.terms import CLOCK_SLACK, LastRenewal, Terms, silence_limit
from kube_blindspot.kube.pods import PODS, is_running
from kube_blindspot.model.advice import Step
from kube_blindspot.model.results import Cause, Finding

_NAMED_CANDIDATES = 5


@dataclass(frozen=True, slots=True)
class Silence:
    since: datetime
    candidates: tuple[Key, ...]
    """Running pods that ought to be renewing."""


def silence_of(
    cluster: Cluster, lease: Lease, terms: Terms | None, renewal: LastRenewal | None
) -> Silence | None:
    limit, renewed = silence_limit(lease.duration), lease.spec.renew_time
    seen_renewing = renewal and renewal.seen_renewing
    if renewed and not seen_renewing and cluster.passed(renewed + limit + CLOCK_SLACK):
        since = renewed
    elif renewal and cluster.elapsed(renewal.at, limit):
        since = renewal.at.wall
    else:
        return None
    if terms:
        holder = terms.holder
    else:
        pod = find_holder(cluster.table(PODS), lease)
        holder = Holder.of(pod) if pod else None
    return Silence(since, _candidates(cluster, lease, holder))


def _candidates(cluster: Cluster, lease: Lease, holder: Holder | None) -> tuple[Key, ...]:
    pods = cluster.table(PODS)
    if holder and (pod := pods.get(holder.key)) and is_running(pod):
        return () if _leads_a_successor(cluster, lease, pod.name) else (pod.key,)
    keys = candidates_for(cluster, lease, holder)[:_NAMED_CANDIDATES]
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


def leaderless(cluster: Cluster, ref: ObjectRef, lease: Lease, silence: Silence) -> Finding:
    pods, identity = cluster.table(PODS), lease.spec.holder_identity
    state = f"still names {identity}" if identity else "was released and not taken up"
    causes = tuple(
        Cause(
            "not_renewed",
            str(pod),
            f"{pod.name} is running, but the Lease {state} and has not been renewed since "
            f"{format_timestamp(silence.since)}.",
            Step(
                "Look for refused Lease updates, or for a hang that needs a restart.",
                pod.kubectl("logs", "--tail=100"),
            ),
            "If the controller no longer uses this Lease, delete the Lease.",
        )
        for pod in map(pods.ref, silence.candidates)
    )
    summary = f"Nobody renews the Lease {ref.name}, so its controller has no leader."
    # While it was scaled to zero, nobody was meant to renew.
    starts = (usable(pod.status.start_time) for pod in map(pods.get, silence.candidates) if pod)
    since = max(silence.since, min(filter(None, starts), default=silence.since))
    return Finding(LEASE_LEADERLESS, ref, summary, causes, since=since)
