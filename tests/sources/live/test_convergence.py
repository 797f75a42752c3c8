"""After random changes and faults, `serve` says exactly what a fresh `check` says."""

import json
import random

from tests.support.builders import readiness
from tests.support.builders.autoscaler import bare, workload
from tests.support.builders.kube import node, read_rights
from tests.support.builders.longhorn import CRDS, longhorn_node, replica
from tests.support.builders.node_pools import group, status
from tests.support.files import verdicts
from tests.support.servers.control_plane import LIMITED_TOKEN
from tests.support.servers.exporter import IMPATIENT, blindspot
from tests.support.servers.process import becomes, eventually
from tests.support.servers.proxy import FreezingProxy

NAMES = ["burst-1", "burst-2", "burst-3", "durable"]
RIGHTS = ["*", "*.apps", "*.batch", "*.policy", "*.resource.k8s.io", f"*.{readiness.GROUP}"]
STORAGE_RIGHTS = "*.longhorn.io"
CHECKS = "--checks=longhorn,autoscaler,readiness"


def random_object(chance):
    name, coin = chance.choice(NAMES), chance.random() < 0.5
    return chance.choice(
        [
            readiness.gated(name, str(coin), taint=chance.choice([None, readiness.TAINT])),
            readiness.rule(
                status=readiness.evaluated(*map(readiness.entry, chance.sample(NAMES, 2)))
            ),
            longhorn_node(name, spec={"allowScheduling": coin}),
            replica(chance.choice("xy"), name),
            (bare if coin else workload)(f"on-{name}", on=name, cpu=chance.choice(["100m", "3"])),
            status(group("burst", chance.choice([0, 0, 3])), time="2100-01-01 00:00:00 +0000 UTC"),
        ]
    )


def change_something(kube, chance):
    manifest = random_object(chance)
    # These two leave history behind when they go, which `check` rightly lacks.
    lasting = manifest["kind"] in ("ConfigMap", "NodeReadinessRule")
    removes = chance.random() < 0.25 and not lasting
    if removes or manifest["kind"] == "Pod":
        kube.delete(manifest)
    if not removes:
        kube.apply(manifest)


def comparable(report):
    """All but what history changes: holds, the start of a finding that flickered, and gaps."""
    return verdicts(report) | {
        "incidents": sorted(sorted(map(str, each["findings"])) for each in report["incidents"]),
        "findings": [found | {"status": "", "since": ""} for found in report["findings"]],
        "unjudged": [gap for gap in report["unjudged"] if gap["reason"] != "needs_history"],
    }


def test_serve_converges_on_a_fresh_check(own_plane, serve, running):
    chance, kube = random.Random(20260702), own_plane.kube
    kube.install(*CRDS, readiness.RULE_CRD)
    kube.apply(*read_rights(*RIGHTS, STORAGE_RIGHTS), *map(readiness.gated, NAMES))
    # Nodes that are ready and untainted, so that some idle node has somewhere to move its pods.
    kube.apply(node("spare"), node("burst-9"), bare("lodger", on="burst-9"))
    proxy = running(FreezingProxy(own_plane.port))
    kubeconfig = own_plane.kubeconfig(
        {"token": LIMITED_TOKEN}, server=f"https://127.0.0.1:{proxy.port}"
    )
    exporter = serve(kubeconfig, CHECKS, config={"api": IMPATIENT | {"requestTimeout": "4s"}})

    def restart():
        own_plane.api_server.kill()
        own_plane.api_server.start()
        own_plane.wait_until_ready()

    def recreate_crd():
        kube.delete(CRDS[1])
        eventually(lambda: kube.request("GET", kube.path_of(CRDS[1]))[0] == 404)
        kube.install(CRDS[1])

    def revoke():
        kube.apply(*read_rights(*RIGHTS))
        becomes(lambda: exporter.state("longhorn"), "blind")

    faults = [proxy.freeze, restart, recreate_crd, revoke, exporter.freeze]
    seen = set()
    for fault in chance.sample(faults, len(faults)):
        for step in range(40):
            if step == 20:
                fault()
            change_something(kube, chance)
        proxy.thaw()
        exporter.thaw()
        kube.apply(*read_rights(*RIGHTS, STORAGE_RIGHTS))
        done = blindspot("check", f"--kubeconfig={own_plane.admin_kubeconfig}", CHECKS, "-ojson")
        fresh = comparable(json.loads(done.stdout))
        becomes(lambda: comparable(exporter.report()), fresh)
        assert exporter.metric("finding") == [1] * len(fresh["findings"])
        seen |= {found["check"] for found in fresh["findings"]}
    assert seen == {"longhorn", "autoscaler", "readiness"}
