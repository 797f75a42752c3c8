from datetime import timedelta

import pytest

from kube_blindspot.checks.leases.check import LEASES_CHECK
from kube_blindspot.errors import UserError
from kube_blindspot.kube.leader_election.leases import LEASES
from kube_blindspot.kube.leader_election.outages import RECENT_LOSSES
from kube_blindspot.kube.leader_election.terms import LAST_RENEWALS, TERMS
from kube_blindspot.model.settings import REMEMBERED_EVENTS
from tests.support.builders.kube import NOW, ago, merged, none_of, pod
from tests.support.builders.leases import (
    API,
    Election,
    container_status,
    lease,
    replica,
    with_sidecar,
)
from tests.support.judging import Judged, Watched

STANDBY = "ctl-7d9f8-bbbbb"
COUNTERS = ("losses", "handovers", "outage_losses", "unknown_endings")


def watch(*elections, extra=(), **settings):
    objects = [made for election in elections for made in election.objects()]
    config = {"checks": {"leases": settings}}
    return Watched(LEASES_CHECK, [*objects, replica(STANDBY), *extra], config=config)


def counts(watched, name="ctl"):
    """The counters that are not zero, once every ended term has been classified."""
    watched.advance(seconds=61)
    values = {kind: watched.metric(f"lease_{kind}_total", lease=name) for kind in COUNTERS}
    return {kind: value for kind, [value] in values.items() if value}


def lose(watched, election, times):
    for _ in range(times):
        election.restart(watched)
        election.lead(watched, minutes=3)


def test_counters_start_at_zero_and_the_alert_rule_is_armed():
    watched = watch(Election(), threshold=5)
    assert [watched.metric(f"lease_{kind}_total") for kind in COUNTERS] == [[0]] * 4
    assert watched.metric("finding_armed", finding="lease_lost", name="ctl") == [5]


def test_the_same_holder_coming_back_is_a_loss_although_transitions_stand_still():
    watched = watch(election := Election())
    lose(watched, election, 2)
    assert watched.findings() == []
    lose(watched, election, 1)
    found = watched.only()
    assert (found["finding"], found["status"], found["since"]) == ("lease_lost", "firing", ago())
    assert watched.causes() == [("holder_restarted", "Pod/ops/ctl-7d9f8-aaaaa")]
    assert "code 255 (Error), which was not a memory kill" in found["causes"][0]["message"]
    assert (election.transitions, counts(watched)) == (0, {"losses": 3})


def test_losses_leave_the_window_but_not_the_counter():
    watched = watch(election := Election(), window="20m")
    lose(watched, election, 3)
    assert watched.names("lease_lost") == ["ctl"]
    election.lead(watched, minutes=12)
    assert (watched.findings(), counts(watched)) == ([], {"losses": 3})


@pytest.mark.parametrize("successor", ["ctl-7d9f8-aaaaa_second", STANDBY, ""])
@pytest.mark.parametrize("pod_first", [True, False])
def test_a_restart_and_its_change_of_holder_are_one_loss_in_either_order(successor, pod_first):
    watched = watch(election := Election(suffix="_first"), threshold=1)
    steps = [lambda: election.restart(watched), lambda: election.take_over(watched, successor)]
    for step in steps if pod_first else reversed(steps):
        step()
        watched.advance(seconds=20)
    assert counts(watched) == {"losses": 1}
    assert watched.causes("lease_lost") == [("holder_restarted", "Pod/ops/ctl-7d9f8-aaaaa")]


def test_a_takeover_from_a_running_holder_is_a_loss():
    watched = watch(election := Election(), threshold=1)
    election.take_over(watched, STANDBY)
    assert counts(watched) == {"losses": 1}
    assert watched.causes() == [("holder_alive", "Pod/ops/ctl-7d9f8-aaaaa")]


@pytest.mark.parametrize("release", [True, False])
@pytest.mark.parametrize("pod_first", [True, False])
@pytest.mark.parametrize(
    "departure",
    [None, {"metadata": {"deletionTimestamp": ago()}}, {"status": {"phase": "Failed"}}],
    ids=["deleted", "terminating", "evicted"],
)
def test_a_departure_is_one_hand_over_in_either_order(departure, pod_first, release):
    watched = watch(election := Election())

    def depart():
        if departure:
            election.restarts += 1
            watched.apply(merged(election.pod(), departure))
        else:
            watched.delete(election.pod())

    def pass_on():
        for holder in ["", STANDBY] if release else [STANDBY]:
            election.take_over(watched, holder)

    for step in (depart, pass_on) if pod_first else (pass_on, depart):
        step()
        watched.advance(seconds=20)
    assert counts(watched) == {"handovers": 1}


def test_a_stateful_pod_that_comes_back_under_its_name_hands_over_and_is_then_followed():
    def stateful(uid, restarts=0):
        status = {"containerStatuses": [container_status(restarts, NOW)]}
        return pod("db-0", "ops", metadata={"uid": uid}, status=status)

    watched = watch(extra=[stateful("a"), lease("ctl", "db-0")])
    watched.delete(stateful("a"))
    watched.apply(stateful("b"), lease("ctl", "db-0", renewed=NOW + timedelta(seconds=20)))
    assert counts(watched) == {"handovers": 1}
    watched.apply(stateful("b", restarts=1))
    assert counts(watched) == {"handovers": 1, "losses": 1}


def test_a_holder_that_is_asked_to_yield_hands_over():
    watched = watch(election := Election())
    watched.apply(merged(election.lease(), {"spec": {"preferredHolder": STANDBY}}))
    election.take_over(watched, STANDBY)
    assert counts(watched) == {"handovers": 1}


def test_a_release_by_a_pod_that_stays_is_unknown():
    watched = watch(election := Election())
    election.take_over(watched, "")
    election.take_over(watched, STANDBY)
    assert counts(watched) == {"unknown_endings": 1}


def test_a_holder_without_a_pod_is_unjudged_and_blamed_for_nothing():
    watched = watch(extra=[lease("ctl", "ip-10-0-0-1_a")])
    watched.apply(lease("ctl", "ip-10-0-0-2_b", transitions=1))
    assert counts(watched) == {"unknown_endings": 1}
    assert watched.unjudged() == [("holder_unknown", "Lease/ops/ctl")]


def test_transitions_that_were_missed_are_unknown():
    watched = watch(election := Election())
    election.transitions += 4
    election.take_over(watched, STANDBY)
    assert counts(watched) == {"losses": 1, "unknown_endings": 4}


def test_restarts_without_leading_in_between_are_one_loss_and_a_standbys_none():
    watched = watch(election := Election())
    for restarts in (1, 2, 3):
        election.restart(watched)
        watched.apply(replica(STANDBY, restarts=restarts))
        watched.advance(seconds=70)
    assert counts(watched) == {"losses": 1}


def test_an_exit_shown_during_back_off_is_not_counted_again_with_its_restart():
    election = Election()
    election.restarts = 1
    watched = watch(election)
    election.lead(watched, minutes=2)
    exited = watched.clock.now
    watched.apply(election.pod(exited))
    assert counts(watched) == {"losses": 1}
    election.renew(watched)
    election.restarts += 1
    watched.apply(election.pod(exited))
    assert counts(watched) == {"losses": 1}


@pytest.mark.parametrize(
    ("gap", "pod_first", "expected"),
    [(5, True, {}), (5, False, {}), (14, True, {"losses": 1}), (14, False, {"losses": 1})],
)
def test_one_of_several_containers_restarting_needs_a_gap_in_renewals(gap, pod_first, expected):
    election = Election()
    watched = watch(extra=[election.lease(), with_sidecar(election.pod())])
    watched.advance(seconds=gap)
    events = [with_sidecar(election.pod(), restarts=1), election.lease(watched.clock.now)]
    watched.apply(*(events if pod_first else reversed(events)))
    assert counts(watched) == expected


@pytest.mark.parametrize(
    ("identity", "name", "namespace", "expected"),
    [
        ("cm-5c6d7-xk2lp-external-cert-manager-controller", "cm-5c6d7-xk2lp", "certs", "losses"),
        ("Master-1_0b1c", "ctl-master-1", "ops", "losses"),
        ("operator-0", "operator-0", "another-tenant", "unknown_endings"),
    ],
)
def test_identities_resolve_to_pods_that_appear_later(identity, name, namespace, expected):
    watched = watch(extra=[lease("ctl", identity)])
    watched.apply(pod(name, namespace))
    watched.apply(lease("ctl", STANDBY, transitions=1))
    assert counts(watched) == {expected: 1}


def test_many_lost_together_point_at_the_api_server():
    elections = [Election(f"ctl{n}", node=f"node-{n}") for n in range(3)]
    watched = watch(*elections)
    for _ in range(3):
        for election in elections:
            election.restart(watched)
            watched.advance(seconds=10)
        elections[0].lead(watched, *elections[1:], minutes=5)
    assert watched.findings() == []
    assert watched.metric("lease_losses_total") == [0, 0, 0]
    assert watched.metric("lease_outage_losses_total") == [3, 3, 3]
    assert watched.unjudged() == [("api_server_outage", f"Lease/ops/ctl{n}") for n in range(3)]


@pytest.mark.parametrize(
    ("nodes", "survivors", "expected"),
    [
        ("aaa", "b", "losses"),
        ("aaa", "a", "outage_losses"),
        ("ab", "c", "losses"),
        ("abc", "d" * 40, "losses"),
    ],
    ids=["one contended node", "a cluster of one node", "only two", "three among many"],
)
def test_what_counts_as_many(nodes, survivors, expected):
    elections = [Election(f"ctl{n}", node=node) for n, node in enumerate(nodes + survivors)]
    watched = watch(*elections)
    for election in elections[: len(nodes)]:
        election.restart(watched)
    assert counts(watched, "ctl0") == {expected: 1}


def test_one_pod_losing_all_its_leases_is_not_an_outage():
    election = Election()
    watched = watch(election, extra=[lease(f"csi{n}", election.holder) for n in range(3)])
    election.restart(watched)
    assert counts(watched) == {"losses": 1}


def test_a_loss_just_after_blindness_is_not_the_holders_but_a_later_one_is():
    watched = watch(election := Election())
    watched.set_state(LEASES, "stale")
    watched.advance(minutes=30)
    watched.set_state(LEASES, "synced")
    assert watched.findings() == []
    watched.advance(seconds=30)
    lose(watched, election, 2)
    assert counts(watched) == {"outage_losses": 1, "losses": 1}


def test_renewals_judge_nothing_again():
    watched = watch(election := Election())
    election.lead(watched, seconds=10)
    watched.engine._work.clear()
    watched.clock.now += timedelta(seconds=2)
    watched.apply(election.lease(watched.clock.now), settle=False)
    assert not watched.engine._work.is_set()
    watched.apply(lease("ctl", STANDBY), settle=False)
    assert watched.engine._work.is_set()


def test_history_is_bounded_and_goes_with_the_lease():
    watched = watch(election := Election())
    for _ in range(REMEMBERED_EVENTS + 5):
        watched.clock.now += timedelta(seconds=70)
        election.restart(watched)
        election.renew(watched)
    assert counts(watched) == {"losses": REMEMBERED_EVENTS + 5}
    [terms] = watched.ask(lambda cluster: list(cluster.journal(TERMS)))
    assert len(terms.endings) == REMEMBERED_EVENTS
    watched.delete(election.lease())
    journals = (TERMS, LAST_RENEWALS, RECENT_LOSSES)
    assert watched.ask(lambda cluster: [len(cluster.journal(j)) for j in journals]) == [0, 0, 0]
    assert watched.metric("lease_losses_total") == []


def test_a_lease_made_anew_starts_from_nothing():
    watched = watch(election := Election())
    lose(watched, election, 3)
    watched.apply(lease("ctl", STANDBY, renewed=watched.clock.now, metadata={"uid": "new"}))
    assert (counts(watched), watched.findings()) == ({}, [])


def test_check_says_that_losses_need_serve():
    judged = Judged(LEASES_CHECK, Election().objects())
    assert judged.unjudged() == [("needs_history", "lease_lost")]
    assert "blindspot serve" in judged.report["unjudged"][0]["advice"]
    assert judged.metric("lease_losses_total") == []


@pytest.mark.parametrize(
    ("objects", "state"),
    [
        ([replica(STANDBY)], "not_installed"),
        ([lease("ctl", STANDBY)], "blind"),
        ([none_of(API, "Lease"), none_of("v1", "Pod")], "active"),
    ],
)
def test_states(objects, state):
    assert Judged(LEASES_CHECK, objects).state == state


@pytest.mark.parametrize("settings", [{"threshold": 0}, {"threshold": 51}, {"window": "0s"}])
def test_settings_out_of_range_are_refused_by_name(settings):
    with pytest.raises(UserError, match=next(iter(settings))):
        watch(Election(), **settings)
