"""The `checks.kyverno` config section."""

from datetime import timedelta

from kube_blindspot.cluster.view import Cluster
from kube_blindspot.model.settings import CheckSettings, Duration
from kube_blindspot.systems.kyverno.installation import installation


class KyvernoSettings(CheckSettings, frozen=True):
    scan_interval: Duration | None = None
    """Kyverno's BACKGROUND_SCAN_INTERVAL. By default it is read from its Deployment."""

    def __post_init__(self) -> None:
        if self.scan_interval is not None and self.scan_interval <= timedelta():
            raise ValueError("scanInterval must be longer than 0")


def scan_interval(cluster: Cluster) -> timedelta | None:
    return cluster.settings(KyvernoSettings).scan_interval or installation(cluster).interval
