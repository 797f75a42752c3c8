"""Cron schedules as robfig/cron reads them, which Karpenter and Kubernetes use."""

import re
from datetime import datetime

from cronsim import CronSim, CronSimError

_DESCRIPTORS = {
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
    "@monthly": "0 0 1 * *",
    "@weekly": "0 0 * * 0",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@hourly": "0 * * * *",
}


def next_run(schedule: str, after: datetime) -> datetime | None:
    """In the time zone of `after`. None if it never runs. Raises ValueError if it is invalid."""
    fields = _DESCRIPTORS.get(schedule, schedule).replace("?", "*").split()
    if len(fields) != 5:
        raise ValueError(f"{schedule!r} is not a cron schedule of five fields")
    fields[2], fields[4] = _as_ranges(fields[2], 1, 31), _as_ranges(fields[4], 0, 6)
    try:
        return next(CronSim(" ".join(fields), after), None)
    except CronSimError as error:
        raise ValueError(f"{schedule!r} is not a cron schedule: {error}") from None


def _as_ranges(field: str, first: int, last: int) -> str:
    """To robfig/cron, unlike Debian's, `*/2` restricts the day, and the week ends at 6."""
    field = re.sub(r"\*/(?!1\b)", f"{first}-{last}/", field)
    return re.sub(r"(?<![\w-])(\w+)/", rf"\1-{last}/", field)
