from datetime import timedelta

import pytest

from kube_blindspot.checks.delivery.check import DELIVERY
from tests.support.builders.kube import ago, manifest
from tests.support.judging import Judged, Watched

OUT_OF_SYNC = {"sync": {"status": "OutOfSync"}}


def app(error="", automated=None, annotations=None, **status):
    listed = [{"type": error, "message": "no", "lastTransitionTime": ago(days=1)}] * bool(error)
    body = {
        "spec": {"syncPolicy": {"automated": {} if automated is None else automated or None}},
        "status": {"reconciledAt": ago(minutes=2), "conditions": listed} | status,
    }
    return manifest(
        "argoproj.io/v1alpha1", "Application", "web", "argo", annotations=annotations, **body
    )


def polling(interval):
    return manifest(
        "v1", "ConfigMap", "argocd-cm", "argo", data={"timeout.reconciliation": interval}
    )


SKIPPED = {"argocd.argoproj.io/skip-reconcile": "true"}
OLD = {"reconciledAt": ago(hours=5)}
SHAPES = {
    "healthy": ([app()], None),
    "cannot compare": ([app("ComparisonError")], "source_failing"),
    "only a warning": ([app("OrphanedResourceWarning")], None),
    "gave up": ([app("SyncError", **OUT_OF_SYNC)], "retries_exhausted"),
    "trying again": ([app("SyncError", operationState={"phase": "Running"}, **OUT_OF_SYNC)], None),
    "a sync that hangs": (
        [app(operationState={"phase": "Running", "startedAt": ago(days=2)})],
        "apply_failing",
    ),
    "synced by hand": ([app("SyncError", automated=False, **OUT_OF_SYNC)], None),
    "not compared": ([app(**OLD)], "not_reconciled"),
    "seldom compared": ([app(**OLD), polling("2h")], None),
    "not polled": ([app(**OLD), polling("0s")], None),
    "skipped": ([app(annotations=SKIPPED, **OLD)], None),
}


@pytest.mark.parametrize(("objects", "expected"), SHAPES.values(), ids=SHAPES)
def test_shape(objects, expected):
    assert [cause for cause, _ in Judged(DELIVERY, objects).causes()] == [expected] * bool(expected)


@pytest.mark.parametrize("off", [{"annotations": SKIPPED}, {"automated": {"enabled": False}}])
def test_a_week_of_suspension_until_it_is_turned_on(off):
    watched = Watched(DELIVERY, [app(**off), polling("0")])
    watched.advance(timedelta(hours=12), days=6)
    assert watched.findings() == []
    watched.advance(timedelta(hours=12), days=2)
    assert watched.only()["finding"] == "delivery_suspended"
    watched.apply(app())
    watched.advance(seconds=15)
    assert watched.findings() == []
