"""Builders for Leases and their holders, and an election that a test can steer."""

from datetime import timedelta

from kube_blindspot.durations import format_timestamp
from tests.support.builders.kube import NOW, ago, manifest, merged, pod

API = "coordination.k8s.io/v1"


def micro(moment):
    return moment.strftime("%Y-%m-%dT%H:%M:%S.%fZ")


def lease(name, holder, namespace="ops", *, renewed=NOW, acquired=None, transitions=0, **changes):
    spec = {
        "holderIdentity": holder,
        "leaseDurationSeconds": 15,
        "acquireTime": micro(acquired or renewed - timedelta(days=1)),
        "renewTime": micro(renewed),
        "leaseTransitions": transitions,
    }
    return manifest(API, "Lease", name, namespace, **merged({"spec": spec}, changes))


def container_status(restarts, finished, *, name="main", reason="Error", code=255):
    status = {"name": name, "restartCount": restarts, "ready": True, "image": "i", "imageID": ""}
    ended = {"reason": reason, "exitCode": code, "finishedAt": format_timestamp(finished)}
    return status | {"lastState": {"terminated": ended}} if restarts else status


def replica(name, namespace="ops", *, restarts=0, finished=NOW, ended=None, **changes):
    """A pod of the Deployment that its name implies: `<deployment>-<template>-<suffix>`."""
    replica_set = name.rpartition("-")[0]
    deployment, _, template = replica_set.rpartition("-")
    owner = {"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": replica_set, "uid": replica_set}
    resources = {"requests": {"cpu": "100m"}, "limits": {"memory": "384Mi"}}
    base = {
        "labels": {"app": deployment, "pod-template-hash": template},
        "metadata": {"ownerReferences": [owner | {"controller": True}]},
        "spec": {"containers": [{"name": "main", "image": "i", "resources": resources}]},
        "status": {
            "startTime": ago(days=2),
            "containerStatuses": [container_status(restarts, finished, **ended or {})],
        },
    }
    return pod(name, namespace, **merged(base, changes))


def daemon(name, node, **changes):
    """A pod of the DaemonSet that its name implies: `<set>-<suffix>`."""
    daemon_set = name.rpartition("-")[0]
    owner = {"apiVersion": "apps/v1", "kind": "DaemonSet", "name": daemon_set, "uid": daemon_set}
    metadata = {
        "labels": {"app": daemon_set, "pod-template-hash": None},
        "ownerReferences": [owner | {"controller": True}],
    }
    return merged(replica(name, **changes), {"metadata": metadata, "spec": {"nodeName": node}})


def with_sidecar(built, restarts=0, finished=NOW):
    sidecar = {"name": "proxy", "image": "i", "restartPolicy": "Always"}
    statuses = [container_status(restarts, finished, name="proxy")]
    return merged(
        built,
        {"spec": {"initContainers": [sidecar]}, "status": {"initContainerStatuses": statuses}},
    )


class Election:
    """Writes what client-go and the kubelet would, on the clock of a `Watched`."""

    def __init__(self, name="ctl", *, node="node-a", suffix=""):
        self.name, self.node, self.suffix = name, node, suffix
        self.pod_name = f"{name}-7d9f8-aaaaa"
        self.holder, self.transitions, self.restarts = self.pod_name + suffix, 0, 0
        self.acquired = NOW - timedelta(days=1)

    def lease(self, now=NOW):
        return lease(
            self.name,
            self.holder,
            renewed=now,
            acquired=self.acquired,
            transitions=self.transitions,
        )

    def pod(self, now=NOW):
        spec = {"nodeName": self.node}
        return replica(self.pod_name, restarts=self.restarts, finished=now, spec=spec)

    def objects(self):
        return [self.lease(), self.pod()]

    def renew(self, watched):
        watched.apply(self.lease(watched.clock.now))

    def lead(self, watched, *others, **duration):
        """Renew on time: every five seconds for the first minute, and then only often enough."""
        start = watched.clock.now
        while (passed := watched.clock.now - start) < timedelta(**duration):
            watched.advance(seconds=5 if passed < timedelta(minutes=1) else 60)
            for election in (self, *others):
                election.renew(watched)

    def restart(self, watched):
        self.restarts += 1
        watched.apply(self.pod(watched.clock.now))

    def take_over(self, watched, holder):
        self.transitions += bool(holder)
        self.holder, self.acquired = holder, watched.clock.now
        self.renew(watched)
