"""Diagnostics through structlog. Silent, and structlog not even imported, until switched on."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime
from typing import Any, NamedTuple

_logger: Any = None
_as_json = False


class Entry(NamedTuple):
    """One diagnostic, as plain data that can travel from a worker to the process that writes."""

    time: float
    message: str
    fields: dict[str, object]


# Each thread has its own, since a Dask worker runs several batches at once.
_collected: ContextVar[list[Entry] | None] = ContextVar("collected", default=None)


def enable_diagnostics(*, json: bool = False) -> None:
    """Write what the engine and its workers load, compile and run to standard error.

    With `json`, each line is a JSON object.
    """
    import structlog

    global _logger, _as_json
    _as_json = json
    renderer = (
        structlog.processors.JSONRenderer()
        if json
        else structlog.dev.ConsoleRenderer(colors=False, sort_keys=False)
    )
    # A logger of our own leaves the host program's structlog configuration alone. It writes
    # under a lock, so that lines from several threads never mix.
    _logger = structlog.wrap_logger(
        structlog.WriteLogger(sys.stderr),
        processors=[renderer],
        wrapper_class=structlog.BoundLogger,
        context_class=dict,
    )


def disable_diagnostics() -> None:
    global _logger
    _logger = None


def diagnostics_are_on() -> bool:
    return _logger is not None


def diagnostics_format() -> str:
    """`text`, `json`, or nothing if they are off: what a process of our own should write."""
    return "" if _logger is None else "json" if _as_json else "text"


class Diagnostics:
    """A logger bound to some context, such as a fight or a plugin."""

    def __init__(self, **context: object) -> None:
        self._context = context

    def debug(self, message: str, **details: object) -> None:
        collected = _collected.get()
        if collected is not None:
            fields = {key: _plain(value) for key, value in (self._context | details).items()}
            collected.append(Entry(time.time(), message, fields))
        elif _logger is not None:
            write_entries([Entry(time.time(), message, self._context | details)])


@contextmanager
def collecting() -> Iterator[list[Entry]]:
    """Keep this thread's diagnostics in a list, as a worker does to send them with its result."""
    entries: list[Entry] = []
    token = _collected.set(entries)
    try:
        yield entries
    finally:
        _collected.reset(token)


def write_entries(entries: Iterable[Entry], **context: object) -> None:
    logger = _logger  # Read once, because another thread may switch it off.
    if logger is None:
        return
    for entry in entries:
        when = datetime.fromtimestamp(entry.time).astimezone().isoformat(timespec="milliseconds")
        logger.bind(**(context | entry.fields)).debug(entry.message, timestamp=when)


def _plain(value: object) -> object:
    return value if isinstance(value, str | int | float | None) else str(value)
