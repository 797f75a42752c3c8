"""Builders for workloads, their pods and what selects them."""

from tests.support.builders.kube import ago, manifest, merged, none_of, pod

SHOP = "shop"
WEB = {"app": "web"}
NO_WORKLOADS = [
    none_of("v1", "Pod"),
    *(none_of("apps/v1", k) for k in ("Deployment", "ReplicaSet", "StatefulSet", "DaemonSet")),
    *(none_of("batch/v1", kind) for kind in ("Job", "CronJob")),
]


def owned_by(kind, name, api_version="apps/v1"):
    owner = {"apiVersion": api_version, "kind": kind, "name": name, "uid": name, "controller": True}
    return {"ownerReferences": [owner]}


BY_OPERATOR = owned_by("Cluster", "db", "example.org/v1")


def container(**more):
    ports = [{"name": "http", "containerPort": 8080}]
    return {"name": "main", "image": "example.org/app:1", "ports": ports} | more


def template(labels=WEB, **spec):
    return {"metadata": {"labels": labels}, "spec": {"containers": [container()]} | spec}


def workload(kind="Deployment", name="web", namespace=SHOP, *, pods=None, **changes):
    labels = {"app": name}
    spec = {"selector": {"matchLabels": labels}, "template": template(labels, **pods or {})}
    if kind == "Job":
        spec = {"template": template(labels, restartPolicy="Never", **pods or {})}
    api_version = "batch/v1" if kind == "Job" else "apps/v1"
    return manifest(api_version, kind, name, namespace, **merged({"spec": spec}, changes))


def condition(name, status, reason="", message="", since=None, **more):
    listed = {"type": name, "status": status, "reason": reason, "message": message}
    return listed | {"lastTransitionTime": since or ago(days=1)} | more


def replica(name="web-0", namespace=SHOP, *, labels=WEB, ready=True, since=None, **changes):
    """A pod of the StatefulSet `web`."""
    base = {
        "metadata": owned_by("StatefulSet", "web"),
        "spec": {"nodeName": "a", "containers": [container()]},
        "status": {"conditions": [condition("Ready", str(ready), since=since)]},
    }
    return pod(name, namespace, labels=labels, **merged(base, changes))


def service(name="web", namespace=SHOP, *, labels=WEB, metadata=None, **spec):
    base = {"selector": WEB, "ports": [{"name": "web", "port": 80, "targetPort": "http"}]}
    made = manifest("v1", "Service", name, namespace, labels=labels, spec=base | spec)
    return merged(made, {"metadata": metadata or {}})


def ingress(backend="web", port=None, name="web", **changes):
    target = {"service": {"name": backend, "port": port or {"number": 80}}}
    path = {"path": "/", "pathType": "Prefix", "backend": target}
    base = {"spec": {"rules": [{"host": "shop.example.org", "http": {"paths": [path]}}]}}
    return manifest("networking.k8s.io/v1", "Ingress", name, SHOP, **merged(base, changes))


def budget(name="web", namespace=SHOP, *, selects=WEB, counts=None, metadata=None, **spec):
    """`counts` are the healthy, desired and expected pods."""
    spec = {"selector": {"matchLabels": selects}} | spec
    made = manifest("policy/v1", "PodDisruptionBudget", name, namespace, spec=spec)
    if counts:
        healthy, desired, expected = counts
        allowed = max(healthy - desired, 0)
        made["status"] = {
            "observedGeneration": 1,
            "currentHealthy": healthy,
            "desiredHealthy": desired,
            "expectedPods": expected,
            "disruptionsAllowed": allowed,
            "conditions": [condition("DisruptionAllowed", str(allowed > 0), "SufficientPods")],
        }
    return merged(made, {"metadata": metadata or {}})


def cron_job(schedule="0 2 * * *", name="dump", namespace=SHOP, *, status=None, **spec):
    job = {"spec": {"template": template({"app": name}, restartPolicy="Never")}}
    spec = merged({"schedule": schedule, "jobTemplate": job}, spec)
    created = {"creationTimestamp": ago(days=60)}
    return manifest(
        "batch/v1", "CronJob", name, namespace, metadata=created, spec=spec, status=status
    )


def hpa(name="web", namespace=SHOP, target="web", **changes):
    named = {"apiVersion": "apps/v1", "kind": "Deployment", "name": target}
    base = {"spec": {"scaleTargetRef": named, "maxReplicas": 5}}
    kind = "HorizontalPodAutoscaler"
    return manifest("autoscaling/v2", kind, name, namespace, **merged(base, changes))
