from contextlib import ExitStack

import pytest

from kube_blindspot.documents import text
from tests.support.servers.control_plane import ControlPlane
from tests.support.servers.exporter import Exporter
from tests.support.servers.programs import SKIPS_ARE_FAILURES
from tests.support.upstream import UPSTREAM_DATA

pytest.register_assert_rewrite("tests.support.judging", "tests.support.snapshots")


def pytest_collection_modifyitems(config, items):
    if not UPSTREAM_DATA.is_dir():
        left_out = [item for item in items if item.get_closest_marker("upstream_data")]
        config.hook.pytest_deselected(items=left_out)
        items[:] = [item for item in items if item not in left_out]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and SKIPS_ARE_FAILURES:
        report.outcome = "failed"
        report.longrepr = f"a skip is a failure in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="module")
def module_plane(tmp_path_factory):
    with ControlPlane(tmp_path_factory.mktemp("control-plane")) as plane:
        yield plane


@pytest.fixture
def plane(module_plane):
    """The module's control plane. What a test applied is deleted after it."""
    yield module_plane
    module_plane.kube.clean_up()


@pytest.fixture
def own_plane(tmp_path):
    """A control plane that the test may break."""
    with ControlPlane(tmp_path) as plane:
        yield plane


@pytest.fixture
def running():
    """Stops whatever is passed to it when the test ends."""
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def serve(tmp_path, running):
    """Starts `blindspot serve` with a kubeconfig."""

    def start(kubeconfig, *arguments, **options):
        exporter = Exporter(tmp_path, "serve", f"--kubeconfig={kubeconfig}", *arguments, **options)
        return running(exporter)

    return start


@pytest.fixture(params=[text.CHUNK_BYTES, 3], ids=["whole", "in-crumbs"])
def any_chunks(request, monkeypatch):
    """Where one read ends and the next begins must make no difference."""
    monkeypatch.setattr(text, "CHUNK_BYTES", request.param)
