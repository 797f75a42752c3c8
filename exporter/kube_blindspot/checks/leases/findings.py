"""What the leases check reports and exports, and how it is configured."""

from datetime import timedelta
from typing import Annotated

import msgspec

from kube_blindspot.checks.model import FindingType, Metric, Severity
from kube_blindspot.checks.settings import CheckSettings, Duration

LEASE_LOST = FindingType(
    "lease_lost",
    Severity.WARNING,
    timedelta(),
    "A controller keeps losing its leader election Lease.",
    ("holder_restarted", "holder_alive"),
)
LEASE_LEADERLESS = FindingType(
    "lease_leaderless",
    Severity.WARNING,
    timedelta(minutes=5),
    "A controller is running, but none of its pods renews its leader election Lease.",
    ("not_renewed",),
)

_LABELS = ("namespace", "lease")
LOSSES = Metric(
    "lease_losses_total",
    "Terms that the holder lost: it restarted, or was displaced while running.",
    _LABELS,
    "counter",
)
HANDOVERS = Metric(
    "lease_handovers_total",
    "Terms that ended because the holder's pod was replaced, lost its node or was asked to yield.",
    _LABELS,
    "counter",
)
OUTAGE_LOSSES = Metric(
    "lease_outage_losses_total",
    "Terms lost together with many others, or while the API server was out of reach.",
    _LABELS,
    "counter",
)
UNKNOWN_ENDINGS = Metric(
    "lease_unknown_endings_total",
    "Terms whose end could not be classified.",
    _LABELS,
    "counter",
)

REMEMBERED_EVENTS = 200
"""Per Lease or backend. Counters go on beyond it."""


class RateSettings(CheckSettings, frozen=True):
    threshold: Annotated[int, msgspec.Meta(ge=1, le=50)] = 3
    """How many within `window` make a finding."""
    window: Duration = Duration(hours=4)

    def __post_init__(self) -> None:
        if not timedelta(minutes=1) <= self.window <= timedelta(days=7):
            raise ValueError("window must be between 1m and 7d")

    def limits(self) -> tuple[int, timedelta]:
        return self.threshold, self.window


class LeaseSettings(RateSettings, frozen=True):
    classify_after: Duration = Duration(seconds=60)
    """How long pod status and other Leases get to catch up before an ended term is counted."""
