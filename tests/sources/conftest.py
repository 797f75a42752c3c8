import pytest

from tests.support.files import OBJECTS, as_yaml, report_on, save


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
