"""Logs go to standard error: JSON, or readable on a terminal."""

import logging
import sys

import structlog
from structlog.typing import EventDict, Processor

from kube_blindspot.text import printable


def _make_inert(_: object, __: str, event: EventDict) -> EventDict:
    return {
        key: printable(str(value)) if isinstance(value, str) else value
        for key, value in event.items()
    }


def configure_logging(level: str, log_format: str = "auto") -> None:
    readable = log_format == "text" or (log_format == "auto" and sys.stderr.isatty())
    renderers: list[Processor] = (
        [
            _make_inert,
            # Not rich's tracebacks: they print local variables, which may hold credentials.
            structlog.dev.ConsoleRenderer(
                colors=sys.stderr.isatty(), exception_formatter=structlog.dev.plain_traceback
            ),
        ]
        if readable
        else [structlog.processors.format_exc_info, structlog.processors.JSONRenderer()]
    )
    stamps: list[Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso", utc=True),
    ]
    structlog.configure(
        processors=[*stamps, *renderers],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: structlog.WriteLogger(sys.stderr),
    )
    libraries = logging.StreamHandler()
    libraries.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=stamps,
            processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, *renderers],
        )
    )
    logging.basicConfig(handlers=[libraries], level=logging.WARNING, force=True)
