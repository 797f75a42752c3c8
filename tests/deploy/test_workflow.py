"""The GitHub Actions workflow: lint, and the release steps that can run without a registry."""

import os
import shutil
import subprocess
import tomllib
from pathlib import Path

import yaml

from tests.support.rendering import CHART, NAME, Manifests, run
from tests.support.servers.programs import program
from tests.support.upstream import ROOT

WORKFLOW = ROOT / ".github/workflows/ci.yaml"
JOBS = yaml.safe_load(WORKFLOW.read_text())["jobs"]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def test_lints():
    done = run("actionlint", WORKFLOW)
    assert done.returncode == 0, done.stdout


def test_every_supported_python_is_tested():
    versions = [text.split(" :: ")[-1] for text in PROJECT["classifiers"] if "Python :: 3." in text]
    assert JOBS["test"]["strategy"]["matrix"]["python"] == versions
    assert {"run": "make test"} in JOBS["test"]["steps"]


def test_a_tag_packages_a_chart_that_needs_no_values(tmp_path):
    job, version = JOBS["publish"], PROJECT["version"]
    shutil.copytree(CHART, tmp_path / job["env"]["CHART"])
    naming, packaging, _ = (step["run"] for step in job["steps"] if "run" in step)

    def succeeds(script, **variables):
        environment = job["env"] | {
            "PATH": f"{Path(program('helm')).parent}{os.pathsep}{os.defpath}",
            "REGISTRY": "registry.example.org",
            "GITHUB_ENV": "exported",
            "GITHUB_REF_NAME": f"v{version}",
            "GITHUB_REPOSITORY_OWNER": "Owner",
        }
        done = subprocess.run(["bash", "-ec", script], cwd=tmp_path, env=environment | variables)
        return done.returncode == 0

    assert not succeeds(naming, REGISTRY="")
    assert not succeeds(naming, GITHUB_REF_NAME="v99.0.0")
    assert succeeds(naming)
    exported = dict(line.split("=") for line in (tmp_path / "exported").read_text().split())
    assert succeeds(packaging, **exported)
    manifests = Manifests(run("helm", "template", NAME, tmp_path / f"dist/{NAME}-{version}.tgz"))
    assert manifests.container["image"] == f"registry.example.org/owner/{NAME}:{version}"
