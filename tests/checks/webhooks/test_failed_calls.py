"""A write that fails although the webhook's pods are Ready, and a webhook that is never called."""

import pytest

from kube_blindspot.checks.webhooks.check import WEBHOOKS
from kube_blindspot.kube.admission.failures import FAILURE_EVENTS
from tests.support.builders.kube import ago, manifest, merged, none_of, pod
from tests.support.builders.leases import replica
from tests.support.builders.webhooks import (
    PODS_OF_TWO,
    backend,
    configuration,
    endpoints,
    latest,
    rule,
    service,
    webhook,
)
from tests.support.judging import Judged, Watched
from tests.support.snapshots import snapshot_of

BLOCKING = "webhook_blocking"
CERTIFICATE = "tls: failed to verify certificate: x509: certificate signed by unknown authority"


def failure(error=CERTIFICATE, url="https://hook.ops.svc:443/check?timeout=10s"):
    return (
        'Internal error occurred: failed calling webhook "check.example.org": '
        f'failed to call webhook: Post "{url}": {error}'
    )


def condition(kind, status, message, **age):
    since = ago(**age or {"minutes": 10})
    return {
        "conditions": [
            {"type": kind, "status": status, "message": message, "lastTransitionTime": since}
        ]
    }


def replica_set(message=None, **age):
    status = condition("ReplicaFailure", "True", message or failure(), **age)
    return manifest("apps/v1", "ReplicaSet", "web", "shop", status=status)


def event(name="e", *, first=10, last=1, count=12, kind="Job", **changes):
    times = {"firstTimestamp": ago(minutes=first), "lastTimestamp": ago(minutes=last)}
    involved = {"kind": kind, "namespace": "shop", "name": "web"}
    body = {"type": "Warning", "message": failure(), "count": count, "involvedObject": involved}
    return manifest("v1", "Event", name, "shop", **body | times | changes)


def judge(*objects, by=Judged):
    return by(WEBHOOKS, latest(configuration(webhook()), *backend(), *objects))


def causes(*objects):
    return [cause for cause, _ in judge(*objects).causes(BLOCKING)]


@pytest.mark.parametrize(
    ("error", "expected"),
    [
        (CERTIFICATE, ["certificate_rejected"]),
        ("context deadline exceeded", ["call_timed_out"]),
        ("dial tcp 10.0.0.1:443: i/o timeout", ["call_timed_out"]),
        ("dial tcp 10.0.0.1:443: connect: connection refused", ["connection_failed"]),
        ("the server could not find the requested resource", ["unexplained"]),
        ('no endpoints available for service "hook"', []),
    ],
)
def test_the_reason_is_read_from_the_error(error, expected):
    assert causes(replica_set(failure(error))) == expected


RESTARTED = replica(PODS_OF_TWO[0], status=condition("Ready", "True", "", minutes=0.5))
EVIDENCE = {
    "a pod that cannot be bound": (
        [pod("p", status=condition("PodScheduled", "False", failure()))],
        True,
    ),
    "events over minutes": ([event()], True),
    "a long back-off": ([event(first=50, last=15)], True),
    "one failed call": ([event(first=1, count=1)], False),
    "a burst of seconds": ([event(first=1.2)], False),
    "a short outage that ended": ([event(first=12, last=9)], False),
    "an old outage": ([event(first=55, last=25)], False),
    "rare blips": ([event(first=55, last=18, count=3)], False),
    "one blip for each of three objects": (
        [
            event(kind, kind=kind, first=age, last=age, count=1)
            for kind, age in (("Job", 12), ("StatefulSet", 6), ("DaemonSet", 1))
        ],
        False,
    ),
    "a Job that has since got its pod": (
        [
            event(),
            pod(
                "p",
                "shop",
                metadata={
                    "creationTimestamp": ago(),
                    "ownerReferences": [{"kind": "Job", "name": "web", "controller": True}],
                },
            ),
        ],
        False,
    ),
    "a Normal event": ([event(type="Normal")], False),
    "a pod that has since been bound": ([event(kind="Pod")], False),
    "events from before a restart": ([event(), RESTARTED], False),
    "a condition from before a restart": ([replica_set(), RESTARTED], False),
    "a namesake on another Service": (
        [replica_set(failure(url="https://old.ops.svc:443/"))],
        False,
    ),
    "a denial": ([replica_set('admission webhook "check.example.org" denied the request')], False),
}


@pytest.mark.parametrize(("objects", "is_proof"), EVIDENCE.values(), ids=EVIDENCE)
def test_evidence(objects, is_proof):
    assert causes(*objects) == ["certificate_rejected"] * is_proof


def test_a_new_bundle_ends_the_finding_until_a_call_fails_again():
    watched = judge(event(), by=Watched)
    assert watched.names(BLOCKING) == ["hook"]
    watched.apply(configuration(webhook(clientConfig={"caBundle": ""})))
    assert watched.names(BLOCKING) == []
    watched.advance(minutes=2)
    watched.apply(event(last=-2, count=20))
    assert watched.names(BLOCKING) == ["hook"]


def test_a_webhook_called_by_url_is_reported_without_its_url():
    url = "https://user:hunter2@hooks.example.org/t0ken?key=s3cret"
    by_url = configuration(webhook(clientConfig={"service": None, "url": url}))
    judged = judge(by_url, replica_set(failure(url=url)))
    assert judged.only(BLOCKING)["object"]["kind"] == "ValidatingWebhookConfiguration"
    assert [
        word for word in (b"hunter2", b"t0ken", b"s3cret") if word in snapshot_of(judged.engine)
    ] == []


def test_a_storm_of_events_is_held_within_its_limit():
    storm = [event(f"e{number}") for number in range(FAILURE_EVENTS.limit + 50)]
    watched = judge(*storm, by=Watched)
    watched.apply(event("newest"))
    table = watched.engine.store.table(FAILURE_EVENTS)
    assert (len(table), bool(table.get(("shop", "newest")))) == (FAILURE_EVENTS.limit, True)


def listening(name, container="main", *ports):
    declared = [{"containerPort": port} for port in ports]
    containers = [{"name": container, "image": "i", "ports": declared}]
    return replica(name, labels={"app": "hook"}, spec={"containers": containers})


@pytest.mark.parametrize(
    ("other", "is_foreign"),
    [
        (listening("operator-1-x", "main", 9090), True),
        (listening("operator-1-x", "operator"), True),
        (listening("canary-1-x", "main", 9443), False),
        (listening("canary-1-x"), False),
    ],
    ids=["other ports", "other containers", "a canary", "a canary that declares no port"],
)
def test_a_pod_of_another_workload_in_the_service(other, is_foreign):
    own = listening(PODS_OF_TWO[0], "main", 9443)
    both = endpoints(PODS_OF_TWO[0], other["metadata"]["name"])
    assert causes(own, other, both) == ["foreign_pods"] * is_foreign


def test_a_selector_that_misses_ready_pods_is_named():
    typo = service(spec={"selector": {"app": "hooks"}})
    [cause] = judge(typo, endpoints()).only(BLOCKING)["causes"]
    assert f"Pod {PODS_OF_TWO[0]} is Ready, but lacks the label app=hooks." in cause["message"]


@pytest.mark.parametrize(("minutes", "expected"), [(60, ["ca_invalid"]), (1, [])])
def test_a_bundle_that_was_never_injected(minutes, expected):
    asks = {
        "annotations": {"cert-manager.io/inject-ca-from": "ops/cert"},
        "creationTimestamp": ago(minutes=minutes),
    }
    empty = configuration(webhook(clientConfig={"caBundle": ""}))
    assert causes(merged(empty, {"metadata": asks})) == expected


BY_LABEL = {"matchLabels": {"app": "batch"}}
UNLESS_LABEL = {"matchExpressions": [{"key": "skip", "operator": "DoesNotExist"}]}


@pytest.mark.parametrize(
    ("resources", "selector", "never"),
    [
        (["pods/binding", "pods/eviction", "*/scale"], BY_LABEL, True),
        (["pods/exec"], UNLESS_LABEL, True),
        (["pods/binding"], UNLESS_LABEL, False),
        (["pods/binding"], {"matchLabels": {"topology.kubernetes.io/zone": "a"}}, False),
        (["pods", "pods/binding"], BY_LABEL, False),
        (["pods/status"], BY_LABEL, False),
        (["pods/binding"], {"matchLabels": {"istio.io/deactivated": "never-match"}}, False),
    ],
)
def test_a_selector_that_the_request_can_never_match(resources, selector, never):
    hook = webhook(rules=[rule(*resources, group="")], objectSelector=selector)
    assert judge(configuration(hook)).names("webhook_never_called") == ["hook"] * never


def started(name, restarts, now):
    return replica(name, restarts=restarts, finished=now, status={"startTime": now.isoformat()})


@pytest.mark.parametrize(("rollouts", "restarts", "total"), [(3, 1, 0), (1, 3, 3)])
def test_a_lone_restart_at_start_up_does_not_count(rollouts, restarts, total):
    watched = Watched(
        WEBHOOKS, [configuration(webhook()), service(), endpoints(), none_of("v1", "Pod")]
    )
    for rollout in range(rollouts):
        name, now = f"hook-{rollout}-a", watched.clock.now
        for count in range(restarts + 1):
            watched.apply(started(name, count, now), endpoints(name))
        assert watched.names("webhook_restarting") == ["hook"] * bool(total)
        watched.advance(minutes=10)
        watched.delete(replica(name))
    assert watched.metric("webhook_restarts_total") == [total]
