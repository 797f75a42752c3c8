"""A deleted node that a rule still lists, and a relabelled one that keeps its taint."""

from tests.support.builders.readiness import (
    RULE_CRD,
    STALE,
    STUCK,
    TAINT,
    entry,
    evaluated,
    gated,
    rule,
)


def stage(plane):
    status = evaluated(
        entry("gated-healthy"),
        entry("gated-deleted"),
        entry("gated-relabelled", "False", "Present"),
        failed=["gated-deleted"],
    )
    plane.kube.install(RULE_CRD)
    plane.kube.apply(
        gated("gated-healthy"),
        gated("gated-relabelled", taint=TAINT, labels=None),
        rule("gated-network", status=status),
    )
    return {STALE, STUCK}
