import jsonschema
import pytest

from tests.support.builders.longhorn import longhorn_node
from tests.support.upstream import validate_against_upstream


@pytest.mark.upstream_data
def test_every_fixture_is_validated_so_that_a_misspelt_field_fails():
    good = longhorn_node("a")
    validate_against_upstream(good)
    with pytest.raises(jsonschema.ValidationError, match="allowSchedulling"):
        validate_against_upstream(good | {"spec": {"allowSchedulling": True}})
