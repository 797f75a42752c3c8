from fnmatch import fnmatchcase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kube_blindspot.expressions.wildcards import wildcard_match
from kube_blindspot.systems.kyverno.kinds import KindSelector, parse_kind


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Pod", ("*", "*", "Pod")),
        ("*/*", ("*", "*", "*", "*")),
        ("*/status", ("*", "*", "*", "status")),
        ("*/Pod", ("*", "*", "Pod")),
        ("v1/Pod", ("*", "v1", "Pod")),
        ("Pod.exec", ("*", "*", "Pod", "exec")),
        ("apps/Deployment", ("*", "*", "apps", "Deployment")),
        ("v1/Pod/exec", ("*", "v1", "Pod", "exec")),
        ("/v1/Node", ("", "v1", "Node")),
        ("a.io/v1/Kind/scale", ("a.io", "v1", "Kind", "scale")),
        ("a/b/c/d/e", ("", "", "")),
    ],
)
def test_kind_strings(text, parts):
    assert parse_kind(text) == KindSelector(*parts)


def test_old_versions_take_a_group_that_starts_like_a_version_for_one():
    assert parse_kind("v3io.io/v1/Kind").group == "v3io.io"
    assert parse_kind("v3io.io/v1/Kind", loose_versions=True).version == "v3io.io"


@settings(derandomize=True, deadline=None, database=None)
@given(st.text("ab.*?", max_size=7), st.text("ab.\n", max_size=7))
def test_wildcards_agree_with_fnmatch_where_there_are_no_classes(pattern, text):
    assert wildcard_match(pattern, text) == fnmatchcase(text, pattern)


def test_brackets_are_literal_and_many_stars_end():
    assert not wildcard_match("[ab]*", "a")
    assert not wildcard_match("*a" * 60 + "*b", "a" * 250)
