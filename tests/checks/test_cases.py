"""Runs every file in tests/checks/CHECK/cases."""

import pytest

from kube_blindspot.checks.registry import ALL_CHECKS
from tests.support.cases import CASES, Case


@pytest.mark.parametrize("case", CASES, ids=repr)
def test_case(case):
    assert case.faults() == []


@pytest.mark.parametrize("check", ALL_CHECKS, ids=lambda check: check.name)
def test_a_check_has_a_case_of_an_incident_and_a_healthy_one(check):
    expected = [e for case in CASES if case.check == check.name for e in case.header("expect")]
    assert "quiet" in expected
    assert any(e.startswith(declared.name) for e in expected for declared in check.finding_types)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("expect: lease_leaderless:not_renewed on", "expect: quiet\n# situation:", "false alarm"),
        ("expect: lease_leaderless", "expect: lease_lost", "missed"),
        (":not_renewed", ":holder_alive", "missed"),
        ("on Lease/edge/", "on Lease/other/", "missed"),
        ("must-name: ingress", "must-name: egress", "does not name"),
        ("must-name:", "must-not-name:", "names"),
        ("must-name: ingress", "expect: unjudged ingress", "nothing is unjudged"),
    ],
)
def test_a_wrong_header_fails(old, new, fault, tmp_path):
    [case] = [case for case in CASES if repr(case) == "leases/holder-gave-up"]
    path = tmp_path / "leases/cases/wrong.yaml"
    path.parent.mkdir(parents=True)
    path.write_text(case.path.read_text().replace(old, new))
    assert Case(path).faults()[0].startswith(fault)
