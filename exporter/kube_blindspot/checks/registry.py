"""Every check. Rules, RBAC, config keys and the reference derive from this list."""

from kube_blindspot.checks.longhorn.check import LONGHORN
from kube_blindspot.checks.model import Check
from kube_blindspot.checks.readiness.check import READINESS

ALL_CHECKS: tuple[Check, ...] = (LONGHORN, READINESS)
