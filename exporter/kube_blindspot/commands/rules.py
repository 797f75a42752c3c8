"""`blindspot rules`."""

from pathlib import Path

import click

from kube_blindspot.commands.notices import tell
from kube_blindspot.commands.options import checks_option, config_option
from kube_blindspot.config.alerting import AlertSettings
from kube_blindspot.config.loader import load_config
from kube_blindspot.outputs.alerting.rules import prometheus_rule, rule_groups
from kube_blindspot.outputs.yaml_text import to_yaml


@click.command()
@config_option
@checks_option
@click.option("--operator", is_flag=True, help="Print a PrometheusRule instead of a rule file.")
def rules(config_path: Path | None, only: tuple[str, ...], operator: bool) -> None:
    """Print the Prometheus rules, with a config's severities and holds.

    \b
    Examples:
      blindspot rules > kube-blindspot.rules.yaml
      blindspot rules --config blindspot.yaml --operator | kubectl apply -f -
    """
    config = load_config(config_path, only)
    for warning in config.section(AlertSettings).warnings:
        tell(warning)
    document = prometheus_rule(config) if operator else {"groups": rule_groups(config)}
    click.echo(to_yaml(document), nl=False)
