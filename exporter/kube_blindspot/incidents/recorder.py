"""Keeps the state file up to date. No fault of the disk or the file stops the watching."""

import json
import sqlite3
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path

import structlog

from kube_blindspot.config.schema import Config, HistorySettings
from kube_blindspot.engine.remembered import Remembered, RememberedFinding
from kube_blindspot.engine.report import CheckResult, CheckState, Report, Reported
from kube_blindspot.errors import UserError
from kube_blindspot.incidents import state_file, stored
from kube_blindspot.incidents.grouping import incidents_of
from kube_blindspot.incidents.state_file import moment
from kube_blindspot.model.waste import STRANDED_COST, STRANDED_CPU

log = structlog.get_logger()

_HEARTBEAT = timedelta(seconds=30)
# A longer time between two writes is a gap, in which nothing was watched or counted.
_LONGEST_STEP = timedelta(minutes=2)
# As long as the alert rules carry an alert through an outage.
_LONGEST_OUTAGE = timedelta(hours=6)
_MOST_CLOSED = 100_000
_MOST_UNSAVED = 10_000
_JUDGING = (CheckState.ACTIVE, CheckState.NOT_INSTALLED)
_FAULTS = sqlite3.Error, OSError, UserError
_HOUR = 3600

_Key = tuple[str, float]


@dataclass(frozen=True)
class _Row:
    check: str
    text: str
    fired: float | None
    changed: float
    incident: str
    closed: float | None = None


class Recorder:
    """It follows reports in memory, and saves what has changed whenever the disk lets it."""

    def __init__(self, folder: Path, config: Config) -> None:
        self.folder, self._config = folder, config
        self.problem = ""
        """Why nothing is being saved, if so."""
        self.notice = ""
        """That a damaged file was set aside."""
        self._lock: sqlite3.Connection | None = None
        self._database: sqlite3.Connection | None = None
        self._open: dict[_Key, _Row] = {}
        self._unsaved: dict[_Key, _Row] = {}
        self._texts: dict[_Key, tuple[Reported, str]] = {}
        self._watched: dict[tuple[str, float], float] = {}
        self._starts: dict[str, float] = {}
        self._waste: dict[tuple[float, str], tuple[float, float | None]] = {}
        self._counters: dict[tuple[str, str], float] = {}
        self._last: tuple[Report, datetime] | None = None
        self._has_news, self._save_at = True, 0.0

    def recall(self, now: datetime) -> Remembered:
        """Opens the file, and gives what was open when it was last written."""
        try:
            return self._read(self._connect(), now)
        except _FAULTS as error:
            self._fail(error, now)
        except state_file.WRONG_VALUE as error:
            self._fail(state_file.DamagedError(error), now)
        self._open, self._counters = {}, {}
        return Remembered()

    def record(self, report: Report, now: datetime) -> None:
        if not report.is_complete:
            return
        earlier, then = self._last or (None, now)
        if report is not earlier:
            self._follow(report, now.timestamp())
        elapsed = now - then if timedelta() <= now - then <= _LONGEST_STEP else None
        for result in report.checks:
            self._account(result, now.timestamp(), elapsed)
        self._last = report, now
        if now.timestamp() >= self._save_at or (self._has_news and not self.problem):
            self.save(now)

    def save(self, now: datetime) -> None:
        self._save_at = (now + _HEARTBEAT).timestamp()
        try:
            with self._connect() as database:
                self._write(database, now.timestamp())
        except _FAULTS as error:
            self._fail(error, now)
            return
        if self.problem:
            log.info("state is saved again", folder=str(self.folder))
        self._unsaved, self._watched, self._waste = {}, {}, {}
        self.problem, self._has_news = "", False

    def close(self) -> None:
        for connection in filter(None, (self._database, self._lock)):
            connection.close()
        self._database = self._lock = None

    def _connect(self) -> sqlite3.Connection:
        self._lock = self._lock or state_file.lock(self.folder)
        if self._database is None:
            self._database = state_file.open_for_writing(self.folder)
            self._adopt(self._database)
        return self._database

    def _adopt(self, database: sqlite3.Connection) -> None:
        """Takes over the open rows, so that those which are no longer true get closed."""
        self._unsaved |= self._open
        query = (
            "SELECT id, opened, finding, fired, changed, incident FROM findings "
            "WHERE closed IS NULL"
        )
        for name, opened, text, *rest in database.execute(query):
            if (name, opened) not in self._unsaved:
                self._open[name, opened] = _Row(stored.decode(text).check, text, *rest)
        for metric, labels, value in database.execute("SELECT metric, labels, value FROM counters"):
            self._counters.setdefault((metric, labels), value)
        self._last = None

    def _fail(self, error: Exception, now: datetime) -> None:
        self.close()
        problem = f"Nothing is saved in {self.folder}: {error}"
        if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY:
            problem += ". Another process uses it"
        if state_file.is_damage(error):
            with suppress(OSError):
                kept = state_file.set_aside(self.folder, now)
                self.notice = f"The state file was damaged ({error}). It is kept as {kept}."
                log.error("state file damaged", why=str(error), kept_as=str(kept))
                problem, self._save_at = "", 0.0
        if problem and problem != self.problem:
            log.error("state is not saved", folder=str(self.folder), why=str(error))
        self.problem = problem

    def _read(self, database: sqlite3.Connection, now: datetime) -> Remembered:
        ends = dict(
            database.execute("SELECT check_name, max(end) FROM watched GROUP BY check_name")
        )
        types = {t.name: t for check in self._config.checks for t in check.finding_types}
        findings = []
        for (_, opened), row in self._open.items():
            saved, seen = stored.decode(row.text), moment(ends.get(row.check, opened))
            finding = saved.restored(types[saved.finding]) if saved.finding in types else None
            if finding and now - seen <= _LONGEST_OUTAGE:
                fired = None if row.fired is None else moment(row.fired)
                was = Reported(
                    row.check, finding, saved.severity, bool(fired), moment(opened), fired
                )
                findings.append(RememberedFinding(was, seen, moment(row.changed)))
        counters = {(m, tuple(json.loads(labels))): v for (m, labels), v in self._counters.items()}
        return Remembered(tuple(findings), counters)

    def _follow(self, report: Report, now: float) -> None:
        current, texts = {}, {}
        for incident in incidents_of(report):
            for each in incident.findings:
                key = each.id, each.opened.timestamp()
                known, before = self._texts.get(key), self._open.get(key)
                texts[key] = known if known and known[0] is each else (each, stored.encode(each))
                text, fired = texts[key][1], each.fired.timestamp() if each.fired else None
                changed = before.changed if before and before.text == text else now
                current[key] = _Row(each.check, text, fired, changed, incident.id)
        # A check that cannot see has not seen a recovery.
        unseeing = {result.check.name for result in report.checks if result.state not in _JUDGING}
        for key in self._open.keys() - current.keys():
            if self._open[key].check in unseeing:
                current[key] = self._open[key]
            elif len(self._unsaved) < _MOST_UNSAVED or key in self._unsaved:
                self._unsaved[key] = replace(self._open[key], closed=now)
        self._unsaved |= {key: row for key, row in current.items() if self._open.get(key) != row}
        self._open, self._texts = current, texts
        counters = self._counters_of(report)
        self._has_news |= bool(self._unsaved) or counters != self._counters
        self._counters = counters

    def _counters_of(self, report: Report) -> dict[tuple[str, str], float]:
        judged = [result for result in report.checks if result.state in _JUDGING]
        renewed = {metric.name for result in judged for metric in result.check.metrics}
        return {key: value for key, value in self._counters.items() if key[0] not in renewed} | {
            (sample.metric.name, json.dumps(sample.labels)): sample.value
            for result in judged
            for sample in result.samples
            if sample.metric.kind == "counter" and not isinstance(sample.value, datetime)
        }

    def _account(self, result: CheckResult, now: float, elapsed: timedelta | None) -> None:
        name = result.check.name
        if elapsed is None or result.state is CheckState.BLIND:
            self._starts.pop(name, None)
        if result.state is CheckState.BLIND:
            return
        self._watched[name, self._starts.setdefault(name, now)] = now
        hours = elapsed.total_seconds() / _HOUR if elapsed else 0
        for sample in result.samples if STRANDED_CPU in result.check.metrics else ():
            rate = sample.value
            if sample.metric in (STRANDED_CPU, STRANDED_COST) and not isinstance(rate, datetime):
                cores, cost = self._waste.get(
                    key := (now // _HOUR * _HOUR, sample.labels[0]), (0, None)
                )
                is_cost = sample.metric is STRANDED_COST
                self._waste[key] = (
                    (cores, (cost or 0) + rate * hours) if is_cost else (cores + rate * hours, cost)
                )

    def _write(self, database: sqlite3.Connection, now: float) -> None:
        oldest = now - self._config.section(HistorySettings).retention.total_seconds()
        for table, column in (("findings", "closed"), ("watched", "end"), ("waste", "hour")):
            database.execute(f"DELETE FROM {table} WHERE {column} < ?", (oldest,))
        database.execute(
            "DELETE FROM findings WHERE closed <= "
            "(SELECT closed FROM findings ORDER BY closed DESC LIMIT 1 OFFSET ?)",
            (_MOST_CLOSED,),
        )
        database.executemany(
            "REPLACE INTO findings VALUES (?, ?, ?, ?, ?, ?, ?)",
            (
                (*k, r.fired, r.changed, r.closed, r.incident, r.text)
                for k, r in self._unsaved.items()
            ),
        )
        database.executemany(
            "REPLACE INTO watched VALUES (?, ?, ?)", ((*k, end) for k, end in self._watched.items())
        )
        database.executemany(
            "INSERT INTO waste VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET "
            "core_hours = core_hours + excluded.core_hours, "
            "cost = coalesce(cost + excluded.cost, cost, excluded.cost)",
            ((*key, *amounts) for key, amounts in self._waste.items() if any(amounts)),
        )
        database.execute("DELETE FROM counters")
        database.executemany(
            "INSERT INTO counters VALUES (?, ?, ?)",
            ((*k, v) for k, v in self._counters.items() if v),
        )
