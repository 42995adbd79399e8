"""Diagnostics through structlog. Silent, and structlog not even imported, until switched on."""

import sys
from typing import Any

_logger: Any = None


def enable_diagnostics() -> None:
    """Write what the engine loads, compiles and runs to standard error."""
    import structlog

    global _logger
    # A logger of our own leaves the host program's structlog configuration alone.
    _logger = structlog.wrap_logger(
        structlog.PrintLogger(sys.stderr),
        processors=[
            structlog.processors.TimeStamper(fmt="%H:%M:%S.%f", utc=False),
            structlog.dev.ConsoleRenderer(colors=False, sort_keys=False),
        ],
    )


def disable_diagnostics() -> None:
    global _logger
    _logger = None


class Diagnostics:
    """A logger bound to some context, such as a fight or a plugin."""

    def __init__(self, **context: object) -> None:
        self._context = context

    def debug(self, message: str, **details: object) -> None:
        if _logger is not None:
            _logger.bind(**self._context).debug(message, **details)
