"""What the leases check reports and exports, and how it is configured."""

from datetime import timedelta

from kube_blindspot.model.results import FindingType, Metric, Severity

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
