"""`make generate`. A test fails when a committed file differs from what this would write."""

import json
from pathlib import Path

from kube_blindspot.config.loader import load_config
from kube_blindspot.outputs.alerting.rules import prometheus_rule, rule_groups
from kube_blindspot.outputs.yaml_text import to_yaml
from tools.dashboard import dashboard
from tools.reference import findings_page, metrics_page
from tools.rule_tests import finding_rule_tests

ROOT = Path(__file__).parents[1]
_NOTICE = "Written by `make generate` from the checks' declarations. Do not edit."


def generated_files() -> dict[str, str]:
    config = load_config(None)
    documents = {
        "alerts/rules.yaml": {"groups": rule_groups(config)},
        "alerts/prometheusrule.yaml": prometheus_rule(config),
        "alerts/tests/findings.yaml": finding_rule_tests(config),
    }
    pages = {"docs/findings.md": findings_page(config), "docs/metrics.md": metrics_page(config)}
    return {
        **{name: f"# {_NOTICE}\n{to_yaml(document)}" for name, document in documents.items()},
        **{name: f"<!-- {_NOTICE} -->\n{page}" for name, page in pages.items()},
        "dashboards/kube-blindspot.json": json.dumps(dashboard(), indent=2) + "\n",
    }


if __name__ == "__main__":
    for name, content in generated_files().items():
        (ROOT / name).write_text(content, "utf-8")
