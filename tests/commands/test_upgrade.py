"""An upgrade must not make anyone blind."""

import json

import pytest

from tests.support.builders.kube import node, read_rights
from tests.support.servers.control_plane import LIMITED_TOKEN
from tests.support.servers.exporter import blindspot
from tests.support.servers.process import becomes

ONLY_WEBHOOKS = {
    "checks": {
        name: {"enabled": False}
        for name in ("kyverno", "longhorn", "autoscaler", "readiness", "leases", "admission")
    }
}
# Of what the released role let the webhooks check read, what it cannot do without.
RELEASED = (
    "pods",
    "services",
    "endpointslices.discovery.k8s.io",
    "*.admissionregistration.k8s.io",
)


@pytest.fixture
def limited(plane):
    plane.kube.apply(node("a"), *read_rights(*RELEASED))
    return plane.kubeconfig({"token": LIMITED_TOKEN})


def test_a_new_check_without_rights_changes_no_exit_code_unless_it_is_named(limited, tmp_path):
    (config := tmp_path / "config.json").write_text(json.dumps(ONLY_WEBHOOKS))

    def states(*options):
        done = blindspot(
            "check", f"--kubeconfig={limited}", f"--config={config}", "-ojson", *options
        )
        return done.returncode, {
            n: c["state"] for n, c in json.loads(done.stdout)["checks"].items()
        }

    becomes(states, (0, {"nodes": "unavailable", "webhooks": "active"}))
    assert states("--checks=nodes") == (3, {"nodes": "blind"})


def test_once_it_has_been_active_it_is_blind(limited, plane, serve):
    exporter = serve(limited, config=ONLY_WEBHOOKS)
    becomes(lambda: exporter.state("nodes"), "unavailable")
    assert "nodes is forbidden" in exporter.reason("nodes")
    plane.kube.apply(*read_rights(*RELEASED, "nodes"))
    becomes(lambda: exporter.state("nodes"), "active")
    plane.kube.apply(*read_rights(*RELEASED))
    becomes(lambda: exporter.state("nodes"), "blind")
