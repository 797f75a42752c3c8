import pytest

from kube_blindspot.expressions.regex import MAX_TEXT, search
from kube_blindspot.model.results import UndecidedError


@pytest.mark.parametrize(
    ("pattern", "text", "expected"),
    [
        ("team-(a|b)", "my-team-b-1", True),
        ("(?i)^prod", "PROD", True),
        ("^a$", "a\n", False),
        (r"\d", "\u0663", False),
        (r"^\pL$", "\u00e9", True),
        ("^.$", "\ud800", True),
        (r"\\C", "\\C", True),
        ("^(a+)+$", "a" * 60 + "b", False),
        (".*" * 40 + "b", "a" * 250, False),
    ],
    ids=ascii,
)
def test_a_pattern_means_what_it_means_to_go(pattern, text, expected):
    assert search(pattern, text) is expected


@pytest.mark.parametrize("pattern", ["(", "(?=a)", r"(a)\1", "a**", r"\C", "(?<n>a)", r"\pL{999}"])
def test_what_go_may_refuse_or_is_too_large_is_undecided_and_not_logged(pattern, capfd):
    with pytest.raises(UndecidedError, match="regular expression"):
        search(pattern, "a")
    assert capfd.readouterr().err == ""


def test_the_text_is_limited():
    assert search("a$", "a" * MAX_TEXT)
    with pytest.raises(UndecidedError, match="a text of over"):
        search("a$", "a" * (MAX_TEXT + 1))
