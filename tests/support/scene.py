"""The cluster that watcher tests break, and what they expect of the exporter."""

from tests.support.builders.kube import node
from tests.support.builders.longhorn import longhorn_node
from tests.support.builders.node_pools import group, status
from tests.support.servers.process import becomes

SCHEDULABLE = "longhorn_node_schedulable"
BOTH = ["burst-a1", "burst-b2"]
NODES = [node(name) for name in BOTH] + [status(group("burst"))]
STORAGE = [longhorn_node(name) for name in BOTH]
EVERYTHING = ["nodes", "pods", "configmaps", "*.longhorn.io"]


def sees(exporter, names):
    becomes(lambda: (exporter.state("longhorn"), exporter.names(SCHEDULABLE)), ("active", names))


def assert_blind_but_remembering(exporter, names):
    becomes(lambda: exporter.state("longhorn"), "blind")
    assert exporter.names(SCHEDULABLE) == names
    assert 0 not in exporter.metric("findings")
    assert exporter.get("/healthz")[0] == exporter.get("/readyz")[0] == 200
