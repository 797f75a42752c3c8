"""Argo CD's Applications, and how often it compares them."""

import msgspec

from kube_blindspot.cluster.records import ExplainedCondition, Part, Record, Timestamp
from kube_blindspot.cluster.resources import Resource, Scope

SKIP_RECONCILE = "argocd.argoproj.io/skip-reconcile"


class _Automated(Part, frozen=True):
    enabled: bool = True


class _SyncPolicy(Part, frozen=True):
    automated: _Automated | None = None


class _Spec(Part, frozen=True):
    sync_policy: _SyncPolicy = _SyncPolicy()


class _Sync(Part, frozen=True):
    status: str = ""


class _Operation(Part, frozen=True):
    phase: str = ""
    started_at: Timestamp | None = None


class _Status(Part, frozen=True):
    conditions: tuple[ExplainedCondition, ...] = ()
    """They have no status: one that is listed is true."""
    sync: _Sync = _Sync()
    operation_state: _Operation = _Operation()
    reconciled_at: Timestamp | None = None
    controller_namespace: str = ""


class Application(Record, frozen=True):
    spec: _Spec = _Spec()
    status: _Status = _Status()


class _Settings(Part, frozen=True):
    reconciliation: str = msgspec.field(default="180s", name="timeout.reconciliation")


class ArgoConfig(Record, frozen=True):
    data: _Settings = _Settings()


APPLICATIONS = Resource(
    "argoproj.io",
    "Application",
    "applications",
    Application,
    "v1alpha1",
    annotations=(SKIP_RECONCILE,),
)
ARGO_CONFIGS = Resource(
    "", "ConfigMap", "configmaps", ArgoConfig, scope=Scope(name="argocd-cm"), stored_as="argo-cd"
)
