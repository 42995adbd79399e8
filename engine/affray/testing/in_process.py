"""Playing `check`'s fights in this process, for a Python that can start no other: a browser's."""

import sys
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from types import CodeType

from msgspec import structs

from affray.rulebook.plugins.sources import PluginSource
from affray.testing.probes import Probe, Series, probe_each, stuck

_LOADS = count()
_MONITORING_TOOL = 4  # One of the ids that Python sets aside for no kind of tool.


class _OutOfTime(BaseException):
    """Not an Exception, so that neither a rule nor `blaming` takes it for a failure."""


def play_here(
    runs: Sequence[tuple[Series, int]], seconds_per_fight: int, tell: Callable[[int], None]
) -> list[list[Probe]]:
    """As `play_in_subprocesses`, but one after another, and the hash seeds go unused."""
    results: list[list[Probe]] = []
    began = time.monotonic()

    def look() -> None:
        tell(sum(map(len, results)))
        if time.monotonic() - began > seconds_per_fight:
            raise _OutOfTime

    for series, _ in runs:
        results.append(probes := [])
        fresh = replace(series, sources=[_afresh(source) for source in series.sources])
        try:
            with _looking_in(series.sources, look):
                for found in probe_each(fresh):
                    probes.append(found)
                    began = time.monotonic()
                    look()
        except _OutOfTime as error:
            stack = traceback.extract_tb(error.__traceback__)
            frames = [(frame.filename, frame.lineno or 0) for frame in reversed(stack)]
            probes.append(stuck(series, seconds_per_fight, frames))
        if not probes[-1].fingerprint:
            break
    return results


def _afresh(source: PluginSource) -> PluginSource:
    """A loose file is run once for each text that it has, so a new text forgets its variables."""
    if source.origin != "file":
        return source
    return structs.replace(source, text=f"{source.text}\n# Load {next(_LOADS)}\n")


@contextmanager
def _looking_in(sources: Sequence[PluginSource], look: Callable[[], None]) -> Iterator[None]:
    """Call `look` at each call and each turn of a loop in the loose files. Others pay nothing."""
    if sys.version_info >= (3, 12):
        monitoring, files = sys.monitoring, {source.path for source in sources}

        def on_event(code: CodeType, *offsets: int) -> object:
            return look() if code.co_filename in files else monitoring.DISABLE

        events = monitoring.events.JUMP, monitoring.events.PY_START
        monitoring.use_tool_id(_MONITORING_TOOL, "affray check")
        for event in events:
            monitoring.register_callback(_MONITORING_TOOL, event, on_event)
        monitoring.set_events(_MONITORING_TOOL, sum(events))
        try:
            yield
        finally:
            monitoring.set_events(_MONITORING_TOOL, 0)
            monitoring.free_tool_id(_MONITORING_TOOL)
    else:
        yield  # No browser's Python is this old.
