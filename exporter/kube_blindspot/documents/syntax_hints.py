"""Names the usual causes of a syntax error, without quoting text that may be a secret."""

import re

RENDER_FIRST = "if this is a template, render it first, as with helm template"
QUOTE_STAR = "put text that starts with * in quotes"
PLAIN_SPACES = "replace the no-break spaces, which come from a web page, with plain ones"

_LINES_BEFORE = 3
_SLIPS = [
    (re.compile(pattern, re.MULTILINE), advice)
    for pattern, advice in (
        (r"^ *\t", "indent with spaces, not tabs"),
        ("\xa0", PLAIN_SPACES),
        (r"^```", "remove the Markdown fence"),
        (r"^(<{7}|={7}|>{7})", "resolve the merge conflict"),
        (r"^ *(//|/\*)", "neither JSON nor YAML has // comments"),
        (r"^(Warning|Error from server|error)\b", "remove kubectl's messages from the file"),
        # Last, because policies hold such text too.
        (r"\{\{-? *[.a-z/$]", RENDER_FIRST),
    )
]


def advise_on_line(text: str, index: int) -> str:
    """An ending for the message. A parser often fails a few lines after the slip."""
    lines = text.split("\n")[max(index - _LINES_BEFORE, 0) : max(index + 1, 0)]
    near = "\n".join(lines)
    return next((f"; {advice}" for slip, advice in _SLIPS if slip.search(near)), "")


def advise_quotes(problem: str) -> str:
    """Add the fix to msgspec's complaint about text that YAML read as something else."""
    if re.search(r"Expected `str( \| null)?`, got `(int|float|bool)`", problem):
        return f"{problem}; put the value in quotes"
    return problem
