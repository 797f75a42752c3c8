import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fuzz.targets import TARGETS

SYNTAX = b"\0\n \"'\\[]{}()*?!&|<>=,.:-/$@^0159aem\xff"


@pytest.mark.filterwarnings("ignore:deprecated string literal")
@pytest.mark.parametrize("name", TARGETS)
@settings(derandomize=True, deadline=None, database=None, max_examples=100)
@given(data=st.data())
def test_a_damaged_seed_keeps_the_property(name, data):
    target = TARGETS[name]
    seed = data.draw(st.sampled_from(target.seeds))
    at, dropped = data.draw(st.integers(0, len(seed))), data.draw(st.integers(0, 3))
    added = bytes(data.draw(st.lists(st.sampled_from(SYNTAX), max_size=3)))
    target.run(seed[:at] + added + seed[at + dropped :])
