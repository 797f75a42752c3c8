"""One check's finding as the cause of another's."""

from kube_blindspot.checks.registry import ALL_CHECKS
from tests.support.builders.admission import webhook
from tests.support.builders.kube import ago, manifest, none_of
from tests.support.builders.workloads import NO_WORKLOADS, budget, condition, hpa, replica, workload
from tests.support.incidents import autoscaler
from tests.support.judging import Judged


def links(*objects):
    found = Judged(ALL_CHECKS, objects).findings()
    return {(above["finding"], f["finding"]) for f in found for above in f["caused_by"]}


def test_a_dead_metrics_api_blinds_only_the_autoscalers_that_use_it():
    spec = {"group": "metrics.k8s.io", "service": {"namespace": "a", "name": "b"}}
    down = {"conditions": [condition("Available", "False", "MissingEndpoints")]}
    api = manifest("apiregistration.k8s.io/v1", "APIService", "v1.metrics", spec=spec, status=down)

    def blind(reason):
        return hpa(status={"conditions": [condition("ScalingActive", "False", reason)]})

    assert links(api, blind("FailedGetResourceMetric")) == {
        ("api_service_unavailable", "hpa_inert")
    }
    assert links(api, blind("FailedGetExternalMetric")) == set()


def test_a_blocking_webhook_stops_a_workload_whose_budget_then_hangs_a_drain():
    gate = webhook(
        "Validating", "gate", "a.example.org", ("a", "b"), ["pods"], failurePolicy="Fail"
    )
    refusal = manifest("v1", "Event", "a", "shop", type="Warning", reason="FailedCreate") | {
        "message": 'Internal error occurred: failed calling webhook "a.example.org": no service',
        "involvedObject": {"kind": "StatefulSet", "name": "web"},
        "lastTimestamp": ago(minutes=3),
    }
    short = workload("StatefulSet", spec={"replicas": 2}, status={"replicas": 1})
    nothing = none_of("v1", "Service"), none_of("discovery.k8s.io/v1", "EndpointSlice")
    closed = budget(maxUnavailable=1, counts=(1, 1, 2))
    assert links(*NO_WORKLOADS, *nothing, gate, refusal, short, replica(), closed) == {
        ("webhook_blocking", "workload_cannot_create_pods"),
        ("workload_cannot_create_pods", "budget_blocks_drain"),
    }


def test_a_budget_keeps_a_node():
    held = replica(spec={"nodeName": autoscaler.NODE})
    objects = *autoscaler.OBJECTS, held, budget(minAvailable=1, counts=(1, 1, 1))
    assert ("budget_blocks_drain", "autoscaler_node_unremovable") in links(*objects)


def test_a_claim_holds_its_volume_and_its_namespace():
    gone = {"deletionTimestamp": ago(hours=1), "finalizers": ["example.org/a"]}
    remaining = {"conditions": [condition("NamespaceContentRemaining", "True", message="claims")]}
    bound = {
        "spec": {"claimRef": {"namespace": "shop", "name": "data"}},
        "status": {"phase": "Bound"},
    }
    objects = [
        none_of("v1", "Pod"),
        manifest("v1", "Namespace", "shop", metadata=gone, status=remaining),
        manifest("v1", "PersistentVolumeClaim", "data", "shop", metadata=gone),
        manifest("v1", "PersistentVolume", "disk", metadata=gone, **bound),
    ]
    found = Judged(ALL_CHECKS, objects).findings()
    above = {f["object"]["name"]: [c["object"]["name"] for c in f["caused_by"]] for f in found}
    assert above == {"shop": ["data"], "disk": ["data"], "data": []}
