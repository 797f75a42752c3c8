"""A subset of RE2, matched without backtracking, which a pattern from a cluster could exploit.

A set of positions in the text is the bits of one integer. Each piece of a pattern maps the
positions where it may start to those where it may end.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

MAX_PATTERN = 512
MAX_TEXT = 1024
MAX_NESTING = 8
_MAX_STEPS = 20_000

_ESCAPE = r"\\[!-/:-@\[-`{-~]|\\[dDsSwW]"
_MEMBER = rf"[0-9]-[0-9]|[a-z]-[a-z]|[A-Z]-[A-Z]|(?:{_ESCAPE}|[^\\\[\]&~|-])(?!-[^\]])"
_CHARACTER = re.compile(rf"\[\^?+-?+(?:{_MEMBER})+-?\]|{_ESCAPE}|[^\\\[\](){{}}|*+?^$]")
_QUANTIFIER = re.compile(r"(?:([*+?])|\{(0|[1-9][0-9]?)(?:(,)(0|[1-9][0-9]?)?)?\})\??")
_PLAIN_TEXT = re.compile(r"[ -~\t\n]*")


class UnsupportedError(ValueError):
    """Outside the subset for which our answer is known to be KubeMod's."""


@dataclass(frozen=True, slots=True)
class _Repeat:
    piece: "_Piece"
    least: int
    most: int | None


@dataclass(frozen=True, slots=True)
class _Choice:
    branches: tuple[tuple["_Piece", ...], ...]


_Piece: TypeAlias = re.Pattern[str] | _Repeat | _Choice | str
"""A pattern matches one character; a string is an anchor."""


@lru_cache(maxsize=4096)
def search(pattern: str, text: str) -> bool:
    if len(text) > MAX_TEXT or not _PLAIN_TEXT.fullmatch(text):
        raise UnsupportedError("a regular expression meets text that is long or not ASCII")
    return bool(_Search(text).advance(compile_regex(pattern), (2 << len(text)) - 1))


@lru_cache(maxsize=1024)
def compile_regex(pattern: str) -> _Choice:
    if len(pattern) > MAX_PATTERN or not (pattern.isascii() and pattern.isprintable()):
        raise UnsupportedError(f"a regular expression is not ASCII, or over {MAX_PATTERN} long")
    parser = _Parser(pattern)
    choice = parser.choice(0)
    if parser.at < len(pattern):
        raise parser.refusal()
    return choice


class _Parser:
    def __init__(self, pattern: str) -> None:
        self._pattern, self.at = pattern, 0
        self._flags = re.ASCII | re.IGNORECASE if self._skip("(?i)") else re.ASCII

    def refusal(self) -> UnsupportedError:
        return UnsupportedError(
            f"the regular expression {self._pattern!r} is not supported at character {self.at + 1}"
        )

    def choice(self, depth: int) -> _Choice:
        branches: list[list[_Piece]] = [[]]
        while self._pattern[self.at : self.at + 1] not in ("", ")"):
            if self._skip("|"):
                branches.append([])
            else:
                branches[-1].append(self._repeated(self._atom(depth)))
        return _Choice(tuple(map(tuple, branches)))

    def _atom(self, depth: int) -> _Piece:
        if self._skip("^") or self._skip("$"):
            return self._pattern[self.at - 1]
        if depth < MAX_NESTING and (self._skip("(?:") or self._skip("(")):
            group = self.choice(depth + 1)
            if self._skip(")"):
                return group
        elif found := _CHARACTER.match(self._pattern, self.at):
            try:
                character = re.compile(found[0], self._flags)
            except re.error:
                raise self.refusal() from None
            self.at = found.end()
            return character
        raise self.refusal()

    def _repeated(self, piece: _Piece) -> _Piece:
        found = _QUANTIFIER.match(self._pattern, self.at)
        if found is None:
            return piece
        sign, low, comma, high = found.groups()
        if sign:
            least, most = int(sign == "+"), 1 if sign == "?" else None
        else:
            least, most = int(low), int(high) if high else None if comma else int(low)
        # RE2 limits the product of nested counts.
        if (most is not None and most < least) or (not sign and _has_count(piece)):
            raise self.refusal()
        self.at = found.end()
        return _Repeat(piece, least, most)

    def _skip(self, text: str) -> bool:
        found = self._pattern.startswith(text, self.at)
        self.at += len(text) * found
        return found


def _has_count(piece: _Piece) -> bool:
    if isinstance(piece, _Repeat):
        return max(piece.least, piece.most or 0) > 1 or _has_count(piece.piece)
    return isinstance(piece, _Choice) and any(_has_count(p) for b in piece.branches for p in b)


class _Search:
    def __init__(self, text: str) -> None:
        self._text, self._steps = text, 0
        self._masks: dict[re.Pattern[str], int] = {}

    def advance(self, piece: _Piece, starts: int) -> int:
        self._steps += 1
        if self._steps > _MAX_STEPS:
            raise UnsupportedError("a regular expression takes too many steps")
        if not starts:
            return 0
        if isinstance(piece, str):
            return starts & (1 if piece == "^" else 1 << len(self._text))
        if isinstance(piece, _Repeat):
            return self._repeat(piece, starts)
        if isinstance(piece, _Choice):
            ends = 0
            for branch in piece.branches:
                reached = starts
                for part in branch:
                    reached = self.advance(part, reached)
                ends |= reached
            return ends
        if piece not in self._masks:
            self._masks[piece] = sum(1 << found.start() for found in piece.finditer(self._text))
        return (starts & self._masks[piece]) << 1

    def _repeat(self, repeat: _Repeat, starts: int) -> int:
        for _ in range(repeat.least):
            starts = self.advance(repeat.piece, starts)
        ends, count = starts, repeat.least
        while starts and count != repeat.most:
            starts = self.advance(repeat.piece, starts) & ~ends
            ends, count = ends | starts, count + 1
        return ends
