"""Does to pods what a scheduler and a kubelet would, so that real controllers can go on."""

import json
from datetime import UTC, datetime, timedelta

from kube_blindspot.durations import format_timestamp
from tests.support.servers.exporter import blindspot
from tests.support.servers.process import becomes


def pods_of(kube, namespace):
    listed = kube.list("v1", "Pod", namespace)
    return [pod for pod in listed if "deletionTimestamp" not in pod["metadata"]]


def set_ready(kube, pod, ready=True):
    now = format_timestamp(datetime.now(UTC))
    conditions = [{"type": "Ready", "status": str(ready), "lastTransitionTime": now}]
    status = {"phase": "Running", "podIP": "10.244.0.1", "conditions": conditions}
    kube.patch(pod, {"status": status}, "/status")


def run_pods(kube, namespace, count, nodes=("a",)):
    """Waits for that many pods, and makes them Ready on the nodes in turn."""
    becomes(lambda: len(pods_of(kube, namespace)), count)
    pods = pods_of(kube, namespace)
    for place, pod in enumerate(pods):
        if not pod["spec"].get("nodeName"):
            target = {"kind": "Node", "name": nodes[place % len(nodes)]}
            binding = {"metadata": {"name": pod["metadata"]["name"]}, "target": target}
            kube.must("POST", kube.path_of(pod) + "/binding", binding)
        set_ready(kube, pod)
    return pods_of(kube, namespace)


def later(**duration):
    return f"--now={format_timestamp(datetime.now(UTC) + timedelta(**duration))}"


def findings_later(plane, checks, **duration):
    """What `check` says if nothing changes for that long."""
    options = f"--kubeconfig={plane.admin_kubeconfig}", f"--checks={checks}", "-ojson"
    report = json.loads(blindspot("check", *options, later(**duration or {"minutes": 20})).stdout)
    assert {check["state"] for check in report["checks"].values()} == {"active"}
    return report["findings"]


def causes_by_namespace(findings):
    found = {}
    for finding in findings:
        place = finding["object"]["namespace"] or finding["object"]["name"]
        found.setdefault(place, set()).update(cause["cause"] for cause in finding["causes"])
    return found
