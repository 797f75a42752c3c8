"""One ordinary application, as its controllers and the kubelet would write it."""

from tests.support.builders.kube import ago, manifest

OWNER_UID = "99999999-9999-4999-8999-999999999999"


def _labels(app):
    return {
        "app.kubernetes.io/name": app,
        "app.kubernetes.io/instance": f"{app}-production",
        "app.kubernetes.io/version": "2.14.3",
        "app.kubernetes.io/managed-by": "Helm",
        "pod-template-hash": "6d8f7c9b5",
    }


def _pod_spec(app, scratch):
    probe = {"httpGet": {"path": "/healthz", "port": "http"}, "periodSeconds": 10}
    container = {
        "name": app,
        "image": f"registry.example.org/platform/{app}:2.14.3",
        "args": ["--config=/etc/app/config.yaml", "--log-format=json"],
        "ports": [{"name": "http", "containerPort": 8080}],
        "env": [
            {"name": f"SETTING_{n}", "value": f"https://{app}.example.org/{n}"} for n in range(5)
        ],
        "resources": {
            "requests": {"cpu": "100m", "memory": "192Mi"},
            "limits": {"memory": "256Mi"},
        },
        "volumeMounts": [{"name": "config", "mountPath": "/etc/app", "readOnly": True}],
        "readinessProbe": probe,
        "securityContext": {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}},
    }
    volumes = [{"name": "config", "configMap": {"name": app}}]
    return {
        "containers": [container],
        "volumes": volumes + [{"name": "scratch", "emptyDir": {}}] * scratch,
        "securityContext": {"runAsNonRoot": True, "runAsUser": 65534},
    }


def conditions(ready="True", changed=None):
    steady = ("PodReadyToStartContainers", "Initialized", "ContainersReady", "PodScheduled")
    return [
        *({"type": name, "status": "True", "lastTransitionTime": ago(days=2)} for name in steady),
        {"type": "Ready", "status": ready, "lastTransitionTime": changed or ago(days=2)},
    ]


def app_pod(app, namespace, suffix, node, *, scratch=False):
    owner = {"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": app, "uid": OWNER_UID}
    running = {
        "name": app,
        "ready": True,
        "started": True,
        "restartCount": 0,
        "image": f"registry.example.org/platform/{app}:2.14.3",
        "imageID": f"registry.example.org/platform/{app}@sha256:{'5f' * 32}",
        "containerID": f"containerd://{'c3' * 32}",
        "state": {"running": {"startedAt": ago(days=2)}},
    }
    return manifest(
        "v1",
        "Pod",
        f"{app}-6d8f7c9b5-{suffix}",
        namespace,
        labels=_labels(app),
        annotations={"checksum/config": "9a" * 32, "prometheus.io/scrape": "true"},
        metadata={"ownerReferences": [owner | {"controller": True}]},
        spec=_pod_spec(app, scratch) | {"nodeName": node},
        status={
            "phase": "Running",
            "podIP": "10.244.17.23",
            "hostIP": "10.0.3.7",
            "startTime": ago(days=2),
            "conditions": conditions(),
            "containerStatuses": [running],
        },
    )


def app_objects(app, namespace, replicas):
    """Everything of an application but its pods and its budget."""
    selector = {"app.kubernetes.io/name": app}
    template = {"metadata": {"labels": _labels(app)}, "spec": _pod_spec(app, False)}
    spec = {"replicas": replicas, "selector": {"matchLabels": selector}, "template": template}
    endpoints = [
        {
            "addresses": [f"10.244.17.{number + 1}"],
            "conditions": {"ready": True},
            "targetRef": {
                "kind": "Pod",
                "namespace": namespace,
                "name": f"{app}-6d8f7c9b5-{number:05}",
            },
        }
        for number in range(replicas)
    ]
    service = {"clusterIP": "None", "selector": selector, "ports": [{"name": "http", "port": 443}]}
    return [
        manifest("apps/v1", "Deployment", app, namespace, labels=_labels(app), spec=spec),
        manifest("apps/v1", "ReplicaSet", app, namespace, labels=_labels(app), spec=spec),
        manifest("v1", "Service", app, namespace, labels=_labels(app), spec=service),
        manifest(
            "discovery.k8s.io/v1",
            "EndpointSlice",
            app,
            namespace,
            labels={"kubernetes.io/service-name": app},
            addressType="IPv4",
            endpoints=endpoints,
            ports=[{"name": "http", "port": 8080}],
        ),
    ]


def app_budget(app, namespace):
    spec = {"maxUnavailable": 1, "selector": {"matchLabels": {"app.kubernetes.io/name": app}}}
    status = {
        "disruptionsAllowed": 1,
        "currentHealthy": 10,
        "desiredHealthy": 9,
        "expectedPods": 10,
    }
    return manifest("policy/v1", "PodDisruptionBudget", app, namespace, spec=spec, status=status)
