"""promtool cases that take every finding's alert through quiet, pending, firing and resolved."""

from typing import Any

from kube_blindspot.config.alerting import AlertSettings
from kube_blindspot.config.schema import Config
from kube_blindspot.model.results import FindingType
from kube_blindspot.outputs.alerting.catalog import AlertType, finding_alerts

_OPENS = 5
_TARGET = 'job="kube-blindspot",instance="a"'


def finding_rule_tests(config: Config) -> dict[str, Any]:
    cases = [
        _case(check.name, declared, alert, config.section(AlertSettings))
        for check in config.checks
        for declared, alert in finding_alerts(config, check).items()
    ]
    return {"rule_files": ["../rules.yaml"], "evaluation_interval": "1m", "tests": cases}


def _case(
    check: str, declared: FindingType, alert: AlertType, settings: AlertSettings
) -> dict[str, Any]:
    fires = _OPENS + int(alert.hold.total_seconds() // 60)
    labels = {
        "check": check,
        "finding": declared.name,
        "kind": "Thing",
        "namespace": "shop",
        "name": "web",
    }
    series = ",".join((_TARGET, *(f'{name}="{value}"' for name, value in labels.items())))
    while_open = f"{'_ ' * _OPENS}1x{fires - _OPENS + 1} stale"
    cause = declared.causes[0]
    description = f"Thing shop/web\n- {cause}: Pod/shop/web-0"
    annotations = alert.annotations(settings, description, lambda _: "", f"q={declared.name}+web")
    firing = [{"exp_labels": labels | alert.labels(settings), "exp_annotations": annotations}]
    return {
        "name": alert.name,
        "interval": "1m",
        "input_series": [
            {
                "series": f'blindspot_check_state{{{_TARGET},check="{check}",state="active"}}',
                "values": f"1x{fires + 3}",
            },
            {"series": f"blindspot_finding{{{series}}}", "values": while_open},
            {
                "series": f'blindspot_finding_cause{{{series},cause="{cause}",'
                'culprit="Pod/shop/web-0"}',
                "values": while_open,
            },
        ],
        "alert_rule_test": [
            {"eval_time": f"{minute}m", "alertname": alert.name, "exp_alerts": expected}
            for minute, expected in ((fires - 1, []), (fires, firing), (fires + 2, []))
        ],
    }
