import pytest

from kube_blindspot.checks.monitoring.check import MONITORING
from tests.support.builders.kube import ago, manifest, merged, none_of, read_rights
from tests.support.builders.workloads import (
    BY_OPERATOR,
    NO_WORKLOADS,
    WEB,
    container,
    replica,
    service,
    workload,
)
from tests.support.judging import Judged, Watched
from tests.support.rendering import MONITORED, render

API = "monitoring.coreos.com/v1"
STACK = {"matchLabels": {"release": "stack"}}
PREFIXES = ("serviceMonitor", "podMonitor", "rule")
EVERYWHERE = {f"{prefix}NamespaceSelector": {} for prefix in PREFIXES}
SHOP = manifest("v1", "Namespace", "shop", labels={"team": "a"})


def server(selector=STACK, kind="Prometheus", **spec):
    spec = {f"{prefix}Selector": selector for prefix in PREFIXES} | EVERYWHERE | spec
    return manifest(API, kind, "stack", "monitoring", spec=merged({}, spec))


def monitor(*endpoints, kind="ServiceMonitor", release="stack", metadata=None, **spec):
    key = "endpoints" if kind == "ServiceMonitor" else "podMetricsEndpoints"
    spec = {"selector": {"matchLabels": WEB}, key: [*endpoints] or [{}]} | spec
    made = manifest(API, kind, "web", "shop", labels={"release": release}, spec=spec)
    return merged(made, {"metadata": metadata or {}})


def of_pods(*endpoints, **spec):
    return monitor(*endpoints, kind="PodMonitor", **spec)


def rules(*listed):
    spec = {"groups": [{"name": "a", "rules": [each | {"expr": "1"} for each in listed]}]}
    return manifest(API, "PrometheusRule", "web", "shop", spec=spec)


def judge(*objects, by=Judged, **options):
    return by(MONITORING, [*NO_WORKLOADS, none_of("v1", "Service"), SHOP, *objects], **options)


def causes(*objects):
    judged = judge(*objects)
    assert judged.unjudged() == []
    return [cause for cause, _ in judged.causes()]


@pytest.mark.parametrize(
    ("servers", "expected"),
    [
        ([server()], []),
        ([server({})], []),
        ([server(None)], ["not_selected"]),
        ([server({"matchLabels": {"release": "other"}})], ["not_selected"]),
        ([server(serviceMonitorNamespaceSelector=None)], ["namespace_not_selected"]),
        ([server(serviceMonitorNamespaceSelector={"matchLabels": {"team": "a"}})], []),
        ([server(serviceMonitorNamespaceSelector=STACK)], ["namespace_not_selected"]),
        ([server(None), server(kind="PrometheusAgent")], []),
        ([server(None), server(kind="ThanosRuler")], ["not_selected"]),
    ],
)
def test_one_reader_is_enough(servers, expected):
    assert causes(*servers, monitor(), service()) == expected


def test_unread_rules_are_counted_until_they_are_labelled():
    unread = rules({"alert": "Slow"}, {"alert": "Down"}, {"record": "a:b"})
    watched = judge(server(), unread, by=Watched)
    assert "nobody evaluates its 2 alerts (Down, Slow)" in watched.only()["summary"]
    watched.apply(merged(unread, watched.only()["causes"][0]["steps"][0]["patch"]["body"]))
    assert watched.findings() == []


def test_rules_that_a_ruler_reads_that_are_empty_or_that_were_just_made():
    one = rules({"alert": "A"})
    assert causes(server(), server({}, "ThanosRuler"), one) == []
    assert causes(server(), rules()) == []
    assert causes(server(), merged(one, {"metadata": {"creationTimestamp": ago(minutes=1)}})) == []


@pytest.mark.parametrize(
    ("image", "stated", "is_reported"),
    [
        ("grafana/alloy:v1", None, False),
        ("grafana/alloy:v1", False, True),
        ("example.org/alloy-wheels:v1", None, True),
        ("example.org/app:v1", True, False),
        ("example.org/opentelemetry-operator/target-allocator:1", None, False),
    ],
)
def test_another_program_may_read_it(image, stated, is_reported):
    agent = workload("DaemonSet", "agent", pods={"containers": [container(image=image)]})
    config = {"checks": {"monitoring": {"otherReaders": stated}}}
    judged = judge(server(None), monitor(), service(), agent, config=config)
    assert bool(judged.findings()) is is_reported
    assert bool(judged.unjudged()) is not is_reported


def test_with_no_reader_at_all_it_is_unjudged():
    judged = judge(none_of(API, "Prometheus"), monitor(), service())
    assert (judged.findings(), [r for r, _ in judged.unjudged()]) == ([], ["reader_unknown"])


RUNNING = [service(), replica()]
FAR = [service(namespace="far"), replica(namespace="far")]
ANY = {"namespaceSelector": {"any": True}}
TARGETS = {
    "by name": ([monitor({"port": "web"}), *RUNNING], None),
    "by pattern": ([monitor({"port": "w.*"}), *RUNNING], None),
    "a spare port": ([monitor({"port": "spare"}, {"port": "web"}), *RUNNING], None),
    "the container's name": ([monitor({"port": "http"}), *RUNNING], "port_missing"),
    "a target port": ([monitor({"targetPort": 8080}), *RUNNING], None),
    "the Service's number": ([monitor({"targetPort": 80}), *RUNNING], "port_missing"),
    "a targetPort that no pod has": (
        [
            monitor({"port": "a"}),
            service(ports=[{"name": "a", "port": 1, "targetPort": "b"}]),
            replica(),
        ],
        "port_missing",
    ),
    "no pods": ([monitor({"port": "spare"}), service()], None),
    "no selector": ([monitor({"port": "spare"}), service(selector=None), replica()], None),
    "no Service": ([monitor(), replica()], "no_match"),
    "elsewhere": ([monitor(), *FAR], "wrong_namespace"),
    "anywhere": ([monitor(**ANY), *FAR], None),
    "named": ([monitor(namespaceSelector={"matchNames": ["far"]}), *FAR], None),
    "keys that Prometheus makes equal": (
        [monitor(selector={"matchLabels": {"a.b": "c"}}), service(labels={"a/b": "c"})],
        None,
    ),
    "pods by name": ([of_pods({"port": "http"}), replica()], None),
    "pods by number": ([of_pods({"portNumber": 8080}), replica()], None),
    "pods lack it": ([of_pods({"port": "web"}), replica()], "port_missing"),
    "only a template": ([of_pods({"port": "injected"}), workload()], None),
    "only a finished pod": ([of_pods(), replica(status={"phase": "Failed"})], "no_match"),
    "pods elsewhere": ([of_pods(), *FAR], "wrong_namespace"),
    "an operator's": ([of_pods(metadata=BY_OPERATOR)], None),
}


@pytest.mark.parametrize(("objects", "cause"), TARGETS.values(), ids=TARGETS)
def test_targets(objects, cause):
    assert causes(server(), *objects) == [cause] * bool(cause)


def test_a_prometheus_that_ignores_namespace_selectors():
    confined = server(ignoreNamespaceSelectors=True)
    assert causes(confined, monitor(**ANY), *FAR) == ["wrong_namespace"]


def test_without_the_workloads_no_match_proves_nothing():
    judged = Judged(MONITORING, [server(), of_pods(), none_of("v1", "Pod")])
    assert (judged.findings(), [r for r, _ in judged.unjudged()]) == ([], ["pods_unknown"])


@pytest.mark.parametrize(("release", "unread"), [("stack", 0), ("kube-blindspot", 2)])
def test_our_own_chart_with_a_wrong_release_label(release, unread):
    judged = judge(server(), *render(MONITORED, {"prometheusRelease": release}))
    assert judged.causes() == [("not_selected", "Prometheus/monitoring/stack")] * unread
    assert all("release=stack" in f["causes"][0]["message"] for f in judged.findings())


def test_one_reader_that_has_targets_is_enough():
    confined = server(kind="PrometheusAgent", ignoreNamespaceSelectors=True)
    far = monitor(namespaceSelector={"matchNames": ["far"]})
    assert causes(server(), confined, far, *RUNNING) == []


@pytest.mark.parametrize(
    ("allowed", "expected"), [("nodes", ["discovery_forbidden"]), ("services", [])]
)
def test_a_prometheus_that_may_not_look_there(allowed, expected):
    role, binding = read_rights(allowed, user="system:serviceaccount:monitoring:prometheus")
    no_others = [none_of(role["apiVersion"], kind) for kind in ("Role", "RoleBinding")]
    reader = server(serviceAccountName="prometheus")
    assert causes(reader, monitor(), *RUNNING, role, binding, *no_others) == expected
