"""What the state file says about a stretch of time."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from kube_blindspot.durations import parse_duration
from kube_blindspot.incidents import state_file, stored
from kube_blindspot.incidents.state_file import moment
from kube_blindspot.incidents.stored import StoredFinding

DEFAULT_SINCE = "24h"
_SHORTEST_GAP = timedelta(minutes=2).total_seconds()
_MOST_FINDINGS = 10_000


@dataclass(frozen=True)
class Past:
    finding: StoredFinding
    incident: str
    opened: datetime
    fired: datetime | None
    closed: datetime | None


@dataclass(frozen=True)
class Waste:
    pool: str
    core_hours: float
    cost: float | None


@dataclass(frozen=True)
class Gap:
    start: datetime
    end: datetime
    checks: tuple[str, ...]
    """Empty for all of them."""


@dataclass(frozen=True)
class History:
    start: datetime
    end: datetime
    findings: tuple[Past, ...]
    """Those that were open at any time, in the order in which they opened."""
    left_out: int
    waste: tuple[Waste, ...]
    gaps: tuple[Gap, ...]
    """When nothing was watched, so that no finding proves nothing."""

    @property
    def incidents(self) -> list[list[Past]]:
        groups: dict[str, list[Past]] = {}
        for each in self.findings:
            groups.setdefault(each.incident, []).append(each)
        return list(groups.values())


def parse_since(text: str, now: datetime) -> datetime:
    """Raises ValueError."""
    try:
        if text == "month":
            return now.replace(day=1, hour=0, minute=0, second=0, microsecond=0)
        if "-" not in text[1:]:
            return now - parse_duration(text)
        given = datetime.fromisoformat(text)
        return min(given.replace(tzinfo=given.tzinfo or UTC).astimezone(UTC), now)
    except (ValueError, OverflowError):
        raise ValueError(f"{text!r} is not like 12h, 2026-12-01 or month") from None


def read_history(folder: Path, start: datetime, now: datetime) -> History:
    """Raises UserError."""
    begin, within = start.timestamp(), "FROM findings WHERE closed IS NULL OR closed >= ?"
    with state_file.reading(folder) as database:
        [total] = database.execute(f"SELECT count(*) {within}", (begin,)).fetchone()
        rows = database.execute(
            f"SELECT finding, incident, opened, fired, closed {within} "
            "ORDER BY opened DESC, id LIMIT ?",
            (begin, _MOST_FINDINGS),
        )
        findings = [past for row in rows if (past := _past(*row))]
        waste = database.execute(
            "SELECT pool, sum(core_hours), sum(cost) FROM waste WHERE hour > ? - 3600 "
            "GROUP BY pool ORDER BY pool",
            (begin,),
        )
        return History(
            start,
            now,
            tuple(reversed(findings)),
            total - len(findings),
            tuple(Waste(*row) for row in waste),
            tuple(_gaps(database, begin, now.timestamp())),
        )


def _past(text: str, incident: str, opened: float, *later: float | None) -> Past | None:
    """A damaged row must not hide the others."""
    try:
        fired, closed = (None if each is None else moment(each) for each in later)
        return Past(stored.decode(text), str(incident), moment(opened), fired, closed)
    except (state_file.DamagedError, OSError, *state_file.WRONG_VALUE):
        return None


def _gaps(database: sqlite3.Connection, begin: float, end: float) -> Iterator[Gap]:
    query = "SELECT check_name, start, end FROM watched WHERE end >= ? ORDER BY start"
    reached: dict[str, float] = {}
    missed: dict[tuple[float, float], list[str]] = {}
    rows = database.execute(query, (begin,)).fetchall()
    closing = [(name, end, end) for name in {name for name, *_ in rows} or {""}]
    for name, start, until in (*rows, *closing):
        if start - (last := reached.get(name, begin)) > _SHORTEST_GAP:
            missed.setdefault((last, start), []).append(name)
        reached[name] = max(until, last)
    for (start, until), names in sorted(missed.items()):
        checks = () if len(names) == len(reached) else tuple(sorted(names))
        yield Gap(moment(start), moment(until), checks)
