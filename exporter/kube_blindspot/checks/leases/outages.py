"""Tells losses that the API server brought about from those of one holder."""

from dataclasses import dataclass
from datetime import timedelta

from kube_blindspot.checks.leases.holders import Holder
from kube_blindspot.checks.leases.terms import TERMS, Terms
from kube_blindspot.cluster.records import Key
from kube_blindspot.cluster.view import History, Journal, Moment

_TOGETHER = timedelta(minutes=1)
# Kubelets report an outage's restarts only after it, and with a back-off of their own.
_AFTERMATH = timedelta(minutes=2)
_FEWEST_HOLDERS = 3
# Among hundreds of controllers, three unrelated crash loops often coincide.
_SMALLEST_SHARE = 0.1


@dataclass(frozen=True, slots=True)
class Casualty:
    at: Moment
    lease: Key
    process: Key
    node: str


CASUALTIES: Journal[Key, Casualty] = Journal("terms that ended lately, other than by a hand-over")


def follows_blindness(now: Moment) -> bool:
    return now.last_blind is not None and now.observed - now.last_blind < _AFTERMATH


def lost_together(history: History, terms: Terms, holder: Holder | None) -> list[Key]:
    """Note a casualty, and return the Leases that fell with it if they are many.

    Several Leases of one pod have a nearer cause in common. So have several pods of one node,
    if leaders elsewhere carried on.
    """
    journal, elections, now = history.journal(CASUALTIES), history.journal(TERMS), history.now
    # A holder without a pod, such as a managed control plane's, is a witness all the same.
    process = holder.key if holder else terms.key
    journal.put(terms.key, Casualty(now, terms.key, process, _node(holder)))
    for stale in [c for c in journal if now.observed - c.at.observed > _TOGETHER]:
        journal.put(stale.lease, None)
    if len({c.process for c in journal}) < max(_FEWEST_HOLDERS, len(elections) * _SMALLEST_SHARE):
        return []
    nodes = {casualty.node for casualty in journal}
    survivors = (t for t in elections if t.leading and journal.get(t.key) is None)
    if len(nodes) == 1 and "" not in nodes and any(_node(t.holder) not in nodes for t in survivors):
        return []
    return list(journal.keys())


def _node(holder: Holder | None) -> str:
    return holder.node if holder else ""
