"""The exact words of each command, so that a change of wording shows in review.

After a deliberate change, run: .venv/bin/pytest tests/commands/test_outputs.py --update-outputs
"""

import re
from pathlib import Path

import pytest

from tests.support.servers.exporter import blindspot
from tests.support.upstream import ROOT

OUTPUTS = Path(__file__).parent / "outputs"
NOW = "--now 2026-07-02T18:00:00Z"
FILTER = f"-f tests/checks/kyverno/cases/filter-hides-longhorn-nodes.yaml {NOW}"
BARE_POD = f"-f tests/checks/autoscaler/cases/bare-pod-keeps-idle-node.yaml {NOW}"
SCALE = f"-f tests/checks/admission/cases/policy-lacks-scale.yaml {NOW}"
BUDGET = "-f tests/checks/disruption/cases/rounding-and-no-limit.yaml --now 2026-07-03T12:00:00Z"
ORDINARY = (
    "-f tests/checks/schedules/cases/backup-hangs.yaml "
    "-f tests/checks/monitoring/cases/rule-in-other-namespace.yaml --now 2026-07-03T12:00:00Z"
)
COMMANDS = {
    "help": "--help",
    "check": f"check {FILTER} --checks kyverno,longhorn",
    "check-ordinary": f"check {ORDINARY}",
    "check-json": f"check {SCALE} --checks admission -o json",
    "check-blind": f"check {FILTER} --checks autoscaler",
    "check-bad-input": "check -f missing.yaml",
    "explain-drain": f"explain drain {BUDGET}",
    "explain-node": f"explain node burst-a1 {BARE_POD}",
    "explain-policy": f"explain policy drain-storage {FILTER}",
    "rbac": "rbac --offline --checks leases",
    "snapshot-blind": f"snapshot {FILTER} --checks autoscaler -o /dev/null",
}


@pytest.mark.parametrize("name", COMMANDS)
def test_output(name, pytestconfig):
    done = blindspot(*COMMANDS[name].split(), cwd=ROOT, env={"COLUMNS": "100"})
    output = done.stdout.replace("python -m kube_blindspot", "blindspot") + done.stderr
    text = re.sub(r" +\n", "\n", f"$ blindspot {COMMANDS[name]}\n{output}exit {done.returncode}\n")
    if pytestconfig.getoption("--update-outputs"):
        (OUTPUTS / f"{name}.txt").write_text(text)
    assert text == (OUTPUTS / f"{name}.txt").read_text()


def test_the_readme_shows_what_check_prints():
    [shown] = re.findall(r"```text\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    # A cluster's findings are in no file.
    assert shown in re.sub(r"   In: .*\n", "", (OUTPUTS / "check-ordinary.txt").read_text())
