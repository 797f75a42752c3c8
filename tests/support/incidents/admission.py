"""A KubeMod limit on StatefulSets, which a real `kubectl scale` walks past."""

from base64 import b64encode
from datetime import UTC, datetime

from tests.support.builders.admission import BYPASSABLE, VIOLATED, dragnet, mod_rule, workload
from tests.support.builders.kube import crd, manifest, pod
from tests.support.servers.certificates import issue

LIMIT = mod_rule("StatefulSet", "$.spec.replicas > 3", name="max-replicas", namespace="limited")
DATABASE = workload("StatefulSet", "database", 3, "limited")


def stage(plane):
    plane.kube.install(crd("api.kubemod.io", "ModRule", "modrules", "v1beta1"))
    webhook, authority = dragnet(), issue("kubemod", expires=datetime(2100, 1, 1, tzinfo=UTC))
    webhook["webhooks"][0]["clientConfig"]["caBundle"] = b64encode(
        authority.certificate_pem
    ).decode()
    plane.kube.apply(*_backend(), webhook, LIMIT, DATABASE)
    plane.kubectl("--namespace=limited", "scale", "statefulset/database", "--replicas=5")
    return {BYPASSABLE, VIOLATED}


def _backend():
    namespace, service, labels = "kubemod-system", "kubemod-webhook-service", {"app": "kubemod"}
    ready = {"conditions": [{"type": "Ready", "status": "True"}]}
    target = {"kind": "Pod", "namespace": namespace, "name": "kubemod-operator"}
    return (
        pod("kubemod-operator", namespace, labels=labels, status=ready),
        manifest(
            "v1", "Service", service, namespace, spec={"selector": labels, "ports": [{"port": 443}]}
        ),
        manifest(
            "discovery.k8s.io/v1",
            "EndpointSlice",
            service,
            namespace,
            labels={"kubernetes.io/service-name": service},
            addressType="IPv4",
            ports=[{"name": "", "port": 443}],
            endpoints=[{"addresses": ["192.0.2.4"], "targetRef": target}],
        ),
    )
