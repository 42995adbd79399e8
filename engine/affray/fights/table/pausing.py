"""One run of the rules, which waits where it is for each entry.

Rules are plain functions, so pausing one takes a second stack. A greenlet gives that without a
thread to lock or to stop. A browser has none, so there each entry reruns the round, at a cost that
grows with the square of the round's length.
"""

import sys
import threading
from collections.abc import Callable
from contextvars import copy_context

from affray.fights.table.inputs import Paused, Wait

CAN_WAIT = sys.platform != "emscripten"
if CAN_WAIT:
    from greenlet import getcurrent, greenlet


class PausableRun:
    """`play(wait)` runs the rules. `paused` is where they have stopped, or None at the end."""

    def __init__(self, play: Callable[[Wait], object]) -> None:
        self._thread, self._rules = threading.current_thread(), None
        if CAN_WAIT:
            self._rules = greenlet(_until_unwound)
            self._rules.gr_context = copy_context()
            self._switch(play, _wait)
        else:
            self.paused = _until_unwound(play, _unwind)

    @property
    def can_go_on(self) -> bool:
        """Not once the rules have raised, as at a wrong entry, nor from another thread."""
        return bool(self._rules) and self._thread is threading.current_thread()

    def go_on(self, entry: str) -> None:
        self._switch(entry)

    def _switch(self, *given: object) -> None:
        assert self._rules is not None
        self._rules.parent = getcurrent()
        self.paused = self._rules.switch(*given)


def _until_unwound(play: Callable[[Wait], object], wait: Wait) -> Paused | None:
    try:
        play(wait)
    except Paused as paused:
        return paused
    return None


def _wait(paused: Paused) -> str:
    caller = getcurrent().parent
    assert caller is not None
    entry: str = caller.switch(paused)
    return entry


def _unwind(paused: Paused) -> str:
    raise paused
