"""The chart assembles its rules and role in Helm's language; the commands are the truth."""

import json
import subprocess

import pytest
import yaml
from click.testing import CliRunner

from kube_blindspot.checks.registry import ALL_CHECKS
from kube_blindspot.commands.rbac import rbac
from kube_blindspot.commands.rules import rules
from tests.support.rendering import render, rights
from tests.support.servers.programs import program

RULES_ON = {"prometheusRule": {"enabled": True}}
NAMES = [check.name for check in ALL_CHECKS]
FINDINGS = [declared.name for check in ALL_CHECKS for declared in check.finding_types]
HOLDS = [0, "0", "0s", "90s", "1.5h", "1w", "1h30m", "36h", ".5m", "1500ms", "2000µs", "30m1h"]


def only(name):
    return {"checks": {other: {"enabled": other == name} for other in NAMES}}


CONFIGS = {
    "defaults": {},
    "severity": {"findings": {"autoscaler_node_pinned": {"severity": "critical"}}},
    "holds": {"findings": {name: {"hold": h} for name, h in zip(FINDINGS, HOLDS, strict=False)}},
    "no alert": {"findings": {"lease_lost": {"alert": False}, "webhook_fragile": {"alert": True}}},
    "labels": {"alerts": {"labels": {"team": "a: 'b' #c", "on": "true", "n": "1e3", "e": ""}}},
    "page": {"alerts": {"exporterUrl": "https://example.org/blindspot//"}},
    "URLs": {
        "alerts": {"runbookUrl": "https://example.org/a?b&c=/", "grafanaUrl": "https://[::1]:3/"}
    },
    "namespace and job": {"alerts": {"namespace": "123", "job": r'a\.b|"<c>"&$1'}},
    "rates": {
        "checks": {
            "webhooks": {"threshold": 7, "window": "1.5h"},
            "leases": {"threshold": 1, "window": "1w"},
        }
    },
    "incidents": {"alerts": {"per": "incident", "incidentHold": "1.5m", "service": "watcher"}},
    "cluster and owners": only("leases")
    | {"alerts": {"labels": {"cluster": 'é "1"'}}, "owners": {"labels": ["team"]}},
    "one rate": {"checks": {"webhooks": {"window": "90s"}, "leases": {"threshold": 50}}},
    "status name": {"autoscaling": {"statusConfigMap": "ca-status"}},
    "unread status name": only("readiness") | {"autoscaling": {"statusConfigMap": "ca-status"}},
    "custom checks": {
        "customChecks": [
            {"example": "cnpg_backups_stopped", "severity": "critical", "hold": 0},
            {"example": "crossplane_not_synced", "resource": {"group": "s3.a.io", "kind": "*"}},
            {"example": "external_secret_not_refreshing", "name": "stale_2x", "message": "Old."},
            {"name": "a", "resource": {"kind": "Endpoints"}, "when": "true", "message": "{{ 1 }}"},
            {
                "name": "proxy_idle",
                "resource": {"group": "example.org", "kind": "Proxy"},
                "related": {"mice": {"group": "example.org", "kind": "Mouse", "plural": "mice"}},
                "when": "size(mice) == 0",
                "hold": "1.5h",
            },
        ],
        "findings": {"proxy_idle": {"severity": "info"}, "a": {"hold": "1m"}},
    },
    "custom checks off": {
        "customChecks": [{"example": "cnpg_backups_stopped"}],
        "checks": {"custom": {"enabled": False}},
    },
    **{f"only {name}": only(name) for name in NAMES},
}


def printed(command, *arguments):
    result = CliRunner().invoke(command, arguments, catch_exceptions=False)
    return yaml.load(result.stdout, yaml.CSafeLoader)


def assert_agrees(manifests, folder):
    path = folder / "config.yaml"
    path.write_text(manifests.file("config.yaml"), "utf-8")
    assert manifests.one("PrometheusRule")["spec"] == printed(rules, f"--config={path}")
    role = printed(rbac, "--offline", f"--config={path}")
    assert rights(manifests.one("ClusterRole")) == rights(role)


def alerts_of(manifests):
    [group] = manifests.one("PrometheusRule")["spec"]["groups"]
    return {rule["alert"]: rule for rule in group["rules"] if "alert" in rule}


@pytest.mark.parametrize("config", CONFIGS.values(), ids=CONFIGS)
def test_rules_and_role_are_what_the_commands_print(config, tmp_path):
    manifests = render(RULES_ON, {"config": config})
    rendered = yaml.safe_load(manifests.file("config.yaml"))
    assert rendered == config | {"alerts": {"namespace": "monitoring"} | config.get("alerts", {})}
    assert_agrees(manifests, tmp_path)


def test_a_key_without_a_value_is_absent(tmp_path):
    values = tmp_path / "values.yaml"
    config = {
        "checks": {"kyverno": None, "leases": {"enabled": None, "window": None}},
        "findings": {"lease_lost": None, "webhook_blocking": {"hold": None, "alert": None}},
        "alerts": {"labels": None, "exporterUrl": None},
        "autoscaling": None,
    }
    values.write_text(json.dumps({"config": config}))
    assert_agrees(render(RULES_ON, flags=[f"--values={values}"]), tmp_path)


def test_a_renamed_app_is_still_its_own_job(tmp_path):
    manifests = render(RULES_ON, {"nameOverride": "watcher"})
    assert manifests.one("Service")["metadata"]["labels"]["app.kubernetes.io/name"] == "watcher"
    assert 'up{job=~"watcher"}' in alerts_of(manifests)["BlindspotExporterDown"]["expr"]
    assert_agrees(manifests, tmp_path)


def test_overrides_change_only_what_they_name(tmp_path):
    note = "{{ $labels.name }} is down"
    overrides = {
        "BlindspotExporterDown": {"severity": "critical", "hold": 0},
        "BlindspotCheckIncomplete": {"alert": False},
        "BlindspotWebhookBlocking": {
            "labels": {"team": "security"},
            "annotations": {"summary": note},
            "keepFiringFor": "0.1h",
        },
    }
    base = RULES_ON | {"config": {"alerts": {"labels": {"team": "platform"}}}}
    manifests = render(base, {"prometheusRule": {"overrides": overrides}})
    expected = alerts_of(render(base))
    del expected["BlindspotCheckIncomplete"]
    down, blocking = expected["BlindspotExporterDown"], expected["BlindspotWebhookBlocking"]
    down["for"], down["labels"]["severity"] = "0s", "critical"
    blocking["labels"]["team"], blocking["annotations"]["summary"] = "security", note
    blocking["keep_firing_for"] = "6m"
    assert alerts_of(manifests) == expected

    path = tmp_path / "rules.json"
    path.write_text(json.dumps(manifests.one("PrometheusRule")["spec"]))
    subprocess.run([program("promtool"), "check", "rules", path], check=True)
