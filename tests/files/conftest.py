import pytest

from kube_blindspot.sources.documents import text
from tests.files.samples import OBJECTS, as_yaml, report_on, save


@pytest.fixture(scope="session")
def clean(tmp_path_factory):
    """The report on the sample cluster as plain YAML. It needs every one of the kinds."""
    report = report_on(save(tmp_path_factory.mktemp("clean"), as_yaml(*OBJECTS)))
    assert [found["finding"] for found in report["findings"]] == [
        "longhorn_node_schedulable",
        "longhorn_replicas_on_autoscaled_node",
        "longhorn_volume_at_risk",
    ]
    return report


@pytest.fixture(params=[text.CHUNK_BYTES, 3], ids=["whole", "in-crumbs"])
def any_chunks(request, monkeypatch):
    """Where one read ends and the next begins must make no difference."""
    monkeypatch.setattr(text, "CHUNK_BYTES", request.param)
