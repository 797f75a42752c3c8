"""A custom check against a real API server, with no more rights than `rbac` prints for it."""

import json

import pytest
import yaml

from tests.support.builders.kube import crd, manifest, read_rights
from tests.support.rendering import render
from tests.support.servers.control_plane import LIMITED_TOKEN
from tests.support.servers.exporter import blindspot
from tests.support.servers.monitoring import Alertmanager, Prometheus, Receiver
from tests.support.servers.process import becomes, eventually

GROUP, FINDING, ALERT = "storage.example.org", "bucket_not_synced", "BlindspotBucketNotSynced"
ONLY = "--checks=custom"
CHECK = {
    "name": FINDING,
    "resource": {"group": GROUP, "kind": "Bucket"},
    "related": {"maps": {"group": "", "kind": "ConfigMap"}},
    "when": "!object.status.synced && !maps.exists(m, m.metadata.name == object.metadata.name)",
    "message": "The controller no longer reconciles this bucket.",
    "severity": "critical",
    "hold": "2s",
}
CONFIG = {"customChecks": [CHECK]}


def bucket(name, **status):
    spec = {"password": "not-to-be-kept"}
    return manifest(f"{GROUP}/v1", "Bucket", name, "shop", spec=spec, status=status)


def verdicts(report):
    found = [(each["finding"], each["object"]["name"]) for each in report["findings"]]
    return report["checks"]["custom"]["state"], found


def check(*options):
    done = blindspot("check", ONLY, "-ojson", *options)
    return done.returncode, *verdicts(json.loads(done.stdout))


@pytest.fixture
def config(tmp_path):
    (path := tmp_path / "config.json").write_text(json.dumps(CONFIG))
    return f"--config={path}"


@pytest.fixture
def limited(plane, config):
    plane.kube.install(crd(GROUP, "Bucket", "buckets", "v1"))
    plane.kube.apply(bucket("logs", synced=False), bucket("fine", synced=True), bucket("new"))
    printed = blindspot("rbac", ONLY, config, f"--kubeconfig={plane.admin_kubeconfig}").stdout
    role, binding = read_rights()
    plane.kube.apply(role | {"rules": yaml.safe_load(printed)["rules"]}, binding)
    return plane.kubeconfig({"token": LIMITED_TOKEN})


def test_serve_follows_the_object_and_what_is_related(limited, plane, serve):
    exporter = serve(limited, ONLY, config=CONFIG)
    becomes(lambda: verdicts(exporter.report()), ("active", [(FINDING, "logs")]))
    plane.kube.apply(bucket("new", synced=False))
    becomes(lambda: exporter.names(FINDING), ["logs", "new"])
    plane.kube.apply(manifest("v1", "ConfigMap", "logs", "shop"))
    becomes(lambda: exporter.names(FINDING), ["new"])


def test_it_is_blind_without_the_related_kind_and_sees_with_the_charts_role(limited, plane, config):
    options = config, f"--kubeconfig={limited}"
    role, _ = read_rights(f"buckets.{GROUP}")
    plane.kube.apply(role)
    becomes(lambda: check(*options), (3, "blind", []))
    plane.kube.apply(role | {"rules": render({"config": CONFIG}).one("ClusterRole")["rules"]})
    becomes(lambda: check(*options), (1, "active", [(FINDING, "logs")]))


def test_a_snapshot_gives_the_same_verdict_from_only_the_fields_read(limited, config, tmp_path):
    cluster, path = f"--kubeconfig={limited}", tmp_path / "snapshot.json"
    expected = 1, "active", [(FINDING, "logs")]
    becomes(lambda: check(config, cluster), expected)
    assert blindspot("snapshot", ONLY, config, cluster, "-o", path).returncode == 0
    assert check(config, "-f", path) == expected
    assert "not-to-be-kept" not in path.read_text()


def test_the_rules_and_the_sidecar_raise_the_same_alert(limited, plane, serve, running, tmp_path):
    receivers = [running(Receiver()) for _ in "ab"]
    by_rules, by_sidecar = (running(Alertmanager(tmp_path, each)) for each in receivers)
    exporter = serve(limited, ONLY, f"--alertmanager={by_sidecar.url}", config=CONFIG)
    rules = blindspot("rules", "--config", exporter.config_path).stdout
    running(Prometheus(tmp_path, [exporter], rules, by_rules))

    def alerts(status):
        found = [a for each in receivers for a in each.alerts(status, alertname=ALERT)[:1]]
        return found if len(found) == len(receivers) else None

    expected = {"severity": "critical", "check": "custom", "namespace": "shop", "name": "logs"}
    for alert in eventually(lambda: alerts("firing")):
        assert expected.items() <= alert["labels"].items()
        assert alert["annotations"]["summary"] == CHECK["message"]
    plane.kube.apply(bucket("logs", synced=True))
    eventually(lambda: alerts("resolved"))
