import socket
from datetime import UTC, datetime

from tests.support.builders.kube import pod
from tests.support.builders.leases import API, lease, replica
from tests.support.servers.process import becomes, eventually

MANAGER = "kube-controller-manager"
ELECTING = (
    "--leader-elect=true",
    "--leader-elect-lease-duration=10s",
    "--leader-elect-renew-deadline=8s",
    "--leader-elect-retry-period=1s",
)


def watch(plane, serve, classify_after="1s"):
    config = {"checks": {"leases": {"threshold": 1, "classifyAfter": classify_after}}}
    return serve(plane.admin_kubeconfig, "--checks=leases", config=config)


def held(name, holder, **changes):
    return lease(name, holder, renewed=datetime.now(UTC), **changes)


def test_ten_rollouts_lose_nothing_and_node_heartbeats_are_not_read(plane, serve):
    names = [f"ctl-r{release}-aaaaa" for release in range(11)]
    heartbeat = held("worker", "worker", namespace="kube-node-lease")
    plane.kube.apply(replica(names[0]), held("ctl", names[0]), heartbeat)
    # Here alone two watches race to tell of one ending.
    exporter = watch(plane, serve, classify_after="3s")
    becomes(lambda: exporter.metric("lease_handovers_total"), [0])
    for release in range(1, 11):
        plane.kube.apply(replica(names[release]))
        if release % 2:
            plane.kube.apply(held("ctl", "", transitions=release - 1))
        plane.kube.delete(replica(names[release - 1]))
        plane.kube.apply(held("ctl", names[release], transitions=release))
    becomes(lambda: exporter.metric("lease_handovers_total"), [10])
    assert (exporter.metric("lease_losses_total"), exporter.findings()) == ([0], [])


def test_a_stopped_controller_manager_loses_its_term(plane, serve):
    def holder():
        election = plane.kube.get(API, "Lease", MANAGER, "kube-system")
        return election and election["spec"]["holderIdentity"]

    # The mirror pod that a kubelet would make for it.
    name = f"{MANAGER}-{socket.gethostname().lower()}"
    plane.kube.apply(pod(name, "kube-system"))
    with plane.start_controller_manager(*ELECTING) as leader:
        first = eventually(holder)
        with plane.start_controller_manager(*ELECTING):
            exporter = watch(plane, serve)
            becomes(lambda: exporter.metric("lease_losses_total", lease=MANAGER), [0])
            leader.freeze()
            [lost] = eventually(lambda: exporter.findings("lease_lost"))
            assert holder() != first
    assert [(cause["cause"], cause["culprit"]) for cause in lost["causes"]] == [
        ("holder_alive", f"Pod/kube-system/{name}")
    ]
    assert exporter.metric("lease_losses_total", lease=MANAGER) == [1]
    assert exporter.metric("lease_handovers_total", lease=MANAGER) == [0]


def test_an_api_server_outage_blames_no_holder(plane, serve):
    holders = {"first": "first-7d9f8-aaaaa", "second": "second-7d9f8-aaaaa"}
    for name, holder in holders.items():
        plane.kube.apply(replica(holder), held(name, holder))
    exporter = watch(plane, serve)
    becomes(lambda: exporter.state("leases"), "active")
    plane.api_server.kill()
    becomes(lambda: exporter.state("leases"), "blind")
    plane.api_server.start()
    plane.wait_until_ready()
    # Too few to be a crowd, so only the outage itself can excuse them.
    for name, holder in holders.items():
        plane.kube.apply(replica(holder, restarts=2), held(name, holder))
    becomes(lambda: exporter.metric("lease_outage_losses_total", namespace="ops"), [1, 1])
    assert exporter.metric("lease_losses_total", namespace="ops") == [0, 0]
    assert exporter.findings() == []
    assert exporter.metric("unjudged", reason="api_server_outage") == [2]
