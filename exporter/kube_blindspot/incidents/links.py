"""Links a finding to those that bring it about, through the facts that both name."""

from collections.abc import Hashable
from functools import lru_cache

from kube_blindspot.engine.report import Report, Reported


class CauseLinks:
    def __init__(self, report: Report) -> None:
        self._explaining: dict[Hashable, list[Reported]] = {}
        for reported in (each for result in report.checks for each in result.findings):
            for fact in reported.finding.explains:
                self._explaining.setdefault(fact, []).append(reported)

    def caused_by(self, reported: Reported) -> tuple[Reported, ...]:
        """The findings that are proven to bring this one about, directly."""
        finding = reported.finding
        causes = {
            other.finding.identity: other
            for fact in finding.follows_from
            for other in self._explaining.get(fact, ())
            if other is not reported
        }
        return tuple(causes[identity] for identity in sorted(causes))

    def chain(self, reported: Reported) -> tuple[Reported, ...]:
        """The longest line of causes that ends in this finding, root first."""
        return self._chain(reported, frozenset())

    def _chain(self, reported: Reported, seen: frozenset[int]) -> tuple[Reported, ...]:
        seen |= {id(reported)}
        above = (self._chain(c, seen) for c in self.caused_by(reported) if id(c) not in seen)
        return (*max(above, key=len, default=()), reported)


@lru_cache(maxsize=2)
def links_of(report: Report) -> CauseLinks:
    return CauseLinks(report)
