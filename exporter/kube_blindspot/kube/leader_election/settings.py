"""The `checks.leases` config section. It applies wherever terms of leadership are followed."""

from kube_blindspot.model.settings import Duration, RateSettings


class LeaseSettings(RateSettings, frozen=True):
    classify_after: Duration = Duration(seconds=60)
    """How long pod status and other Leases get to catch up before an ended term is counted."""
