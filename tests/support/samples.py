"""What the checks of an engine export, before it is written as text."""

from kube_blindspot.config.schema import MetricsSettings
from kube_blindspot.outputs.metrics import check_samples, finding_samples, within_cap


def samples_of(engine):
    limits = engine.config.section(MetricsSettings)
    for result in engine.report.checks:
        yield from check_samples(result, engine.config)
        for reported in within_cap(result, limits):
            yield from finding_samples(reported, limits)
