"""Generates match items of the supported dialect, and objects to try them on."""

import json

from hypothesis import strategies as st

_KEYS = st.sampled_from(["a", "b", "list"])
_SCALARS = st.sampled_from([0, 1, 3, 4, -2, 2.5, "", "3", "10", "a", "Ab", "true", True, False])
_STEPS = st.one_of(
    _KEYS.map(".{}".format), _KEYS.map('["{}"]'.format), st.sampled_from(["[0]", "[1]", "[*]"])
)
_LITERALS = _SCALARS.map(json.dumps)
_OPERATORS = st.sampled_from(["==", "!=", "<", "<=", ">", ">=", "&&", "||"])
_FUNCTIONS = st.sampled_from(["length", "isDefined", "isUndefined", "isEmpty", "isNotEmpty", "!"])
_QUANTIFIERS = st.sampled_from(["*", "+", "?", "*?", "{2}", "{1,}", "{0,2}"])

REGEXES = st.builds(
    "{}{}".format,
    st.sampled_from(["", "", "(?i)"]),
    st.recursive(
        st.sampled_from(["a", "b", "3", ".", "^", "$", r"\d", r"\.", "[ab]", "[^a]", "[0-9a-]"]),
        lambda inner: st.one_of(
            st.builds("{}{}".format, inner, inner),
            st.builds("{}|{}".format, inner, inner),
            st.builds("({}){}".format, inner, _QUANTIFIERS),
        ),
        max_leaves=6,
    ),
)


def _expressions(paths):
    return st.recursive(
        st.one_of(paths, paths, _LITERALS),
        lambda inner: st.one_of(
            st.builds("{} {} {}".format, inner, _OPERATORS, inner),
            st.builds("({} {} {})".format, inner, _OPERATORS, inner),
            st.builds("{}({})".format, _FUNCTIONS, inner),
            st.builds("{} in [{}, {}]".format, inner, _LITERALS, _LITERALS),
            st.builds("{} {} `{}`".format, inner, st.sampled_from(["=~", "!~"]), REGEXES),
        ),
        max_leaves=5,
    )


def _paths(root, steps):
    return st.builds(
        lambda key, rest: f"{root}.{key}{''.join(rest)}", _KEYS, st.lists(steps, max_size=2)
    )


_FILTERS = _expressions(_paths("@", _STEPS)).map("[? {}]".format)
SELECTS = _expressions(_paths("$", st.one_of(_STEPS, _STEPS, _FILTERS)))
_TEXTS = _SCALARS.map(lambda value: value if isinstance(value, str) else json.dumps(value))
ITEMS = st.fixed_dictionaries(
    {"select": SELECTS},
    optional={
        "matchValue": _TEXTS,
        "matchValues": st.lists(_TEXTS, max_size=2),
        "matchRegex": REGEXES,
        "matchFor": st.sampled_from(["Any", "All"]),
        "negate": st.booleans(),
    },
)
_VALUES = st.recursive(
    st.one_of(_SCALARS, st.none()),
    lambda inner: st.one_of(st.lists(inner, max_size=3), st.dictionaries(_KEYS, inner)),
    max_leaves=6,
)
OBJECTS = st.fixed_dictionaries(
    {"a": _VALUES, "list": st.lists(_VALUES, max_size=3)}, optional={"b": _SCALARS}
)
