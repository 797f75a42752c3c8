"""Links a finding to those that bring it about, through the facts that both name."""

from collections.abc import Hashable
from functools import cached_property, lru_cache

from kube_blindspot.engine.report import Report, Reported


class CauseLinks:
    def __init__(self, report: Report) -> None:
        self._explaining: dict[Hashable, list[Reported]] = {}
        self._findings = [each for result in report.checks for each in result.findings]
        for reported in self._findings:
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
        line = [reported]
        while above := self._longest.get(id(line[-1]), (0, None))[1]:
            line.append(above)
        # Where a circle was cut, its first finding still has a cause.
        return tuple(reversed(line)) if line[1:] else (*self.caused_by(reported)[:1], reported)

    @cached_property
    def _longest(self) -> dict[int, tuple[int, Reported | None]]:
        """For each finding: the length of its chain, and the cause before it there."""
        longest: dict[int, tuple[int, Reported | None]] = {}
        entered: set[int] = set()
        effects = [each for each in self._findings if each.finding.follows_from]
        causes = {id(cause) for each in effects for cause in self.caused_by(each)}
        # The last effects are taken first, so that a circle is cut far from them.
        effects.sort(key=lambda each: (id(each) in causes, each.key), reverse=True)
        stack = [(each, False) for each in effects]
        while stack:
            reported, has_causes_done = stack.pop()
            if has_causes_done:
                done = [
                    (longest[id(c)][0], c) for c in self.caused_by(reported) if id(c) in longest
                ]
                length, cause = max(done, key=lambda pair: pair[0], default=(0, None))
                longest[id(reported)] = length + 1, cause
            elif id(reported) not in entered:
                entered.add(id(reported))
                stack += [(reported, True), *((c, False) for c in self.caused_by(reported))]
        return longest


@lru_cache(maxsize=2)
def links_of(report: Report) -> CauseLinks:
    return CauseLinks(report)
