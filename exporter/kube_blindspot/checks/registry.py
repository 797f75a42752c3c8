"""Every check, causes before symptoms. Rules, RBAC, config keys and docs derive from this list."""

from kube_blindspot.checks.admission.check import ADMISSION
from kube_blindspot.checks.autoscaler.check import AUTOSCALER
from kube_blindspot.checks.kyverno.check import KYVERNO
from kube_blindspot.checks.leases.check import LEASES_CHECK
from kube_blindspot.checks.longhorn.check import LONGHORN
from kube_blindspot.checks.model import Check
from kube_blindspot.checks.readiness.check import READINESS
from kube_blindspot.checks.webhooks.check import WEBHOOKS

ALL_CHECKS: tuple[Check, ...] = (
    KYVERNO,
    LONGHORN,
    AUTOSCALER,
    READINESS,
    LEASES_CHECK,
    WEBHOOKS,
    ADMISSION,
)
