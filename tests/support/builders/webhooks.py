"""Builders for webhooks and their backends."""

import base64
from datetime import UTC, datetime
from functools import cache

from tests.support.builders.kube import crd, manifest, merged
from tests.support.builders.leases import replica
from tests.support.servers.certificates import issue

API = "admissionregistration.k8s.io/v1"
PODS_OF_TWO = ("hook-7d9f8-aaaaa", "hook-7d9f8-bbbbb")


def encoded(pem):
    return base64.b64encode(pem).decode()


def bundle(*expiries):
    return encoded(b"".join(issue("webhook CA", expires=end).certificate_pem for end in expiries))


@cache
def good_bundle():
    return bundle(datetime(2099, 1, 1, tzinfo=UTC))


def client(name="hook", namespace="ops"):
    return {"service": {"namespace": namespace, "name": name}, "caBundle": good_bundle()}


def rule(*resources, group="apps", operations=("CREATE", "UPDATE")):
    return {
        "apiGroups": [group],
        "apiVersions": ["v1"],
        "operations": list(operations),
        "resources": list(resources),
    }


def webhook(name="check.example.org", **changes):
    base = {
        "name": name,
        "clientConfig": client(),
        "rules": [rule("deployments")],
        "sideEffects": "None",
        "admissionReviewVersions": ["v1"],
    }
    return merged(base, changes)


def configuration(*webhooks, name="hook", kind="Validating"):
    return manifest(API, f"{kind}WebhookConfiguration", name, webhooks=list(webhooks))


def converted(*versions):
    hook = {"clientConfig": client(), "conversionReviewVersions": ["v1"]}
    conversion = {"strategy": "Webhook", "webhook": hook}
    widgets = crd("example.org", "Widget", "widgets", *versions)
    return merged(widgets, {"spec": {"conversion": conversion}})


def service(name="hook", namespace="ops", **changes):
    spec = {
        "selector": {"app": name},
        "ports": [{"name": "https", "port": 443, "targetPort": 9443}],
    }
    return manifest("v1", "Service", name, namespace, **merged({"spec": spec}, changes))


def endpoints(*pods, name="hook", namespace="ops", ready=True, family="IPv4", port="https"):
    address = "10.42.0.{}" if family == "IPv4" else "fd00::{}"
    return manifest(
        "discovery.k8s.io/v1",
        "EndpointSlice",
        f"{name}-{family.lower()}",
        namespace,
        labels={"kubernetes.io/service-name": name},
        addressType=family,
        ports=[{"name": port, "port": 9443}],
        endpoints=[
            {
                "addresses": [address.format(number)],
                "conditions": {} if ready is None else {"ready": ready},
                "targetRef": {"kind": "Pod", "namespace": namespace, "name": pod},
            }
            for number, pod in enumerate(pods, 1)
        ],
    )


def backend(*pods):
    """A healthy backend. A later manifest of the same name replaces its part."""
    pods = pods or PODS_OF_TWO
    return [service(), endpoints(*pods), *map(replica, pods)]


def latest(*manifests):
    def identity(made):
        metadata = made.get("metadata", {})
        return made["kind"], metadata.get("namespace"), metadata.get("name")

    return list({identity(made): made for made in manifests}.values())
