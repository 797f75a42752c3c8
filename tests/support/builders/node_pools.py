"""Cluster Autoscaler's objects."""

import yaml

from tests.support.builders.kube import manifest, pod


def group(name, minimum=0, maximum=10, target=3):
    health = {
        "status": "Healthy",
        "nodeCounts": {"registered": {"total": target, "ready": target}},
        "cloudProviderTarget": target,
        "minSize": minimum,
        "maxSize": maximum,
    }
    return {"name": name, "health": health}


def status_config_map(text, name="cluster-autoscaler-status", namespace="kube-system"):
    return manifest("v1", "ConfigMap", name, namespace, data={"status": text})


def status(*groups, time="2026-07-02 17:59:55.546750398 +0000 UTC", **where):
    document = {"time": time, "autoscalerStatus": "Running", "nodeGroups": list(groups)}
    return status_config_map(yaml.safe_dump(document), **where)


def autoscaler_pod(*flags, version="v1.34.3", **container):
    container = {
        "name": "cluster-autoscaler",
        "image": f"registry.k8s.io/autoscaling/cluster-autoscaler:{version}",
        "command": ["./cluster-autoscaler", *flags],
    } | container
    return pod("cluster-autoscaler-0", "kube-system", spec={"containers": [container]})
