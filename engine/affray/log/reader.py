"""Reading a log from disk, line by line, naming any line that is damaged or missing."""

import codecs
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import msgspec

from affray.core import limits
from affray.core.errors import AffrayWarning, InputError
from affray.core.model.event_types import CORE_EVENTS
from affray.core.model.events import Event, UnknownEvent
from affray.core.model.interjections import Summoned
from affray.log.lines import decode_header, decode_unknown, decoder
from affray.log.log import Log
from affray.reading.files import unreadable
from affray.rulebook.plugins.sources import HOUSE_RULES, resolve
from affray.rulebook.plugins.spec import SpecItem

_DAMAGE = (msgspec.MsgspecError, ValueError, RecursionError)
_CORE_TYPES = {kind.__struct_config__.tag for kind in CORE_EVENTS}


def read_log(path: Path, plugins: Sequence[str | Path] = ()) -> tuple[Log, bytes]:
    """The log, and its torn last line if it has one."""
    loose = [resolve(SpecItem(str(plugin), {}), HOUSE_RULES) for plugin in plugins]
    try:
        with path.open("rb") as file:
            if path.stat().st_size > limits.LOG_BYTES:
                raise InputError(f"{path}: too large; the limit is {limits.LOG_BYTES // 10**9} GB")
            lines = iter(partial(file.readline, limits.LOG_LINE_BYTES), b"")
            first = next(lines, b"").removeprefix(codecs.BOM_UTF8)
            log = Log(str(path), decode_header(first, str(path)), loose)
            log.path = path
            events = EventReader(log)
            log.extend(events.read(lines))
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    return log, events.torn


class EventReader:
    def __init__(self, log: Log) -> None:
        self._log = log
        self.torn = b""
        self._by_tag: dict[object, type[Event]] = {}

    def _decoder(self) -> Callable[[bytes], Event]:
        """It forgets no type, since the lines of a newcomer who was undone are still there."""
        self._by_tag |= {
            kind.__struct_config__.tag: kind
            for loaded in self._log.chapters
            for kind in loaded.listeners.reducers
            if kind is not UnknownEvent
        }
        return decoder(tuple(self._by_tag.values())).decode

    def read(self, lines: Iterable[bytes]) -> Iterator[Event]:
        decode, due = self._decoder(), 1
        for number, line in enumerate(lines, start=2):
            try:
                event = decode(line)
            except _DAMAGE as error:
                if (unknown := self._salvage(line, number, error)) is None:
                    continue
                event = unknown
            if event.seq != due or due > limits.EVENTS or not 0 <= event.round <= limits.ROUNDS:
                raise self._out_of_place(event, number, due)
            due += 1
            yield event
            # The log has taken the event in by now, and with it any plugin that joins.
            if type(event) is Summoned and event.traits:
                decode = self._decoder()

    def _salvage(self, line: bytes, number: int, error: Exception) -> Event | None:
        """What can be made of a line that is not an event of a loaded plugin."""
        log = self._log
        place = f"{log.name}, line {number}"
        if line.isspace():
            return None
        if len(line) >= limits.LOG_LINE_BYTES:
            raise InputError(f"{place}: too long; the limit is {limits.LOG_LINE_BYTES // 10**6} MB")
        try:
            event = decode_unknown(line)
        except _DAMAGE:
            if line.endswith(b"\n"):
                raise InputError(f"{place}: the line is damaged: {error}") from None
            self.torn = line
            message = f"{place}: the last line was cut short, and is left out"
            warnings.warn(message, AffrayWarning, stacklevel=1)
            return None
        if event.type in _CORE_TYPES or not (log.missing or log.changed - {"affray"}):
            raise InputError(f"{place}: the line is damaged: {error}")
        return event

    def _out_of_place(self, event: Event, number: int, due: int) -> InputError:
        if due > limits.EVENTS:
            cause = f"too many events; the limit is {limits.EVENTS:,}"
        elif event.seq == due:
            cause = f"the line is damaged: there is no round {event.round}"
        else:
            fault = "missing" if event.seq > due else "repeated or out of order"
            cause = f"expected event {due} and found event {event.seq}; a line is {fault}"
        return InputError(f"{self._log.name}, line {number}: {cause}")


def is_log(path: Path) -> bool:
    """Whether a file begins as a log does, and is no pipe, which a look would use up."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return bool(re.match(rb'(\xef\xbb\xbf)?\{\s*"format"', file.read(40)))
    except (OSError, ValueError):
        return False
