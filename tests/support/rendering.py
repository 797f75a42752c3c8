"""The real Helm and Kustomize, and ways into what they print."""

import json
import os
import subprocess

import yaml

from tests.support.builders.kube import merged
from tests.support.servers.exporter import isolated_environment
from tests.support.servers.programs import program
from tests.support.upstream import ROOT

CHART = ROOT / "deploy/helm/kube-blindspot"
KUSTOMIZE = ROOT / "deploy/kustomize"
NAME = "kube-blindspot"
IMAGE = {"image": {"repository": "registry.example.org/kube-blindspot"}}
MONITORED = {
    "serviceMonitor": {"enabled": True},
    "prometheusRule": {"enabled": True},
    "dashboard": {"enabled": True},
}
EVERYTHING = MONITORED | {
    "replicas": 2,
    "podDisruptionBudget": {"enabled": True},
    "networkPolicy": {"enabled": True},
    "tls": {"secretName": "kube-blindspot-tls"},
    "bearerToken": {"secretName": "kube-blindspot-token"},
}
EVERY_COMPONENT = (
    "servicemonitor",
    "prometheusrule",
    "dashboard",
    "networkpolicy",
    "two-replicas",
    "tls",
    "bearer-token",
)
"""The same choices as `EVERYTHING`."""


class Manifests(list):
    def __init__(self, done):
        assert done.returncode == 0, done.stderr
        self.text = done.stdout
        super().__init__(filter(None, yaml.load_all(self.text, yaml.CSafeLoader)))

    def one(self, kind, name=""):
        [found] = [m for m in self if m["kind"] == kind and name in ("", m["metadata"]["name"])]
        return found

    def holding(self, key):
        """The ConfigMap with that key."""
        [found] = [m for m in self if key in m.get("data", ())]
        return found

    def file(self, key):
        return self.holding(key)["data"][key]

    @property
    def pod(self):
        [workload] = [m for m in self if m["kind"] in ("Deployment", "StatefulSet")]
        return workload["spec"]["template"]

    @property
    def container(self):
        [found] = [c for c in self.pod["spec"]["containers"] if c["name"] == NAME]
        return found


def run(name, *arguments, **options):
    command = [program(name), *map(str, arguments)]
    environment = isolated_environment()
    return subprocess.run(
        command, capture_output=True, text=True, timeout=120, env=environment, **options
    )


def helm(*arguments, values=None):
    return run("helm", *arguments, "--values=-", input=json.dumps(IMAGE | (values or {})))


def render(*layers, release=NAME, namespace="monitoring", chart=CHART, flags=()):
    values = {}
    for layer in layers:
        values = merged(values, layer)
    where = f"--namespace={namespace}"
    return Manifests(helm("template", release, chart, where, *flags, values=values))


def kustomize(folder):
    return Manifests(run("kustomize", "build", folder))


def overlay(folder, *components, **fields):
    root = os.path.relpath(KUSTOMIZE, folder)
    document = {
        "resources": [f"{root}/base"],
        "components": [f"{root}/components/{name}" for name in components],
    }
    (folder / "kustomization.yaml").write_text(json.dumps(document | fields))
    return kustomize(folder)


def rights(role):
    """Every (group, resource, name) that a role opens, less those that a wider one includes."""
    found = {
        (group, resource, name)
        for rule in role["rules"]
        for group in rule["apiGroups"]
        for resource in rule["resources"]
        for name in rule.get("resourceNames", [""])
    }
    return {right for right in found if not right[2] or (*right[:2], "") not in found}
