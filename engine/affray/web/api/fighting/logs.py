"""The log that came with a request, and the live fight that this process last made of one.

`resume` judges a whole log again, which is too slow for every answer. So the last fight is kept,
and is used only for a request that brings exactly its log and plugins. No result depends on that.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from affray.core.errors import InputError
from affray.fights.table.live import LiveFight, log_of
from affray.fights.table.starting import resume
from affray.log.log import Log
from affray.log.story import open_log
from affray.reading.files import unreadable
from affray.web.names import require_plain

_Contents = tuple[tuple[str, bytes], ...]
_kept: dict[_Contents, LiveFight] = {}


class Sent(Struct):
    """The names of a log and of its loose plugins, among the request's files."""

    name: str
    plugins: list[str] = []

    def __post_init__(self) -> None:
        for name in (self.name, *self.plugins):
            require_plain(name)

    @property
    def content(self) -> bytes:
        return _read(self.name)

    def read(self) -> Log:
        fight = _kept.get(self._contents())
        return log_of(fight) if fight else open_log(self.name, self.plugins)

    @contextmanager
    def live(self) -> Iterator[LiveFight]:
        """The fight appends to the log by its bare name, and so in whichever request is current."""
        fight = _kept.pop(self._contents(), None)
        if fight is None:
            fight = resume(self.name, plugins=self.plugins)
            fight.seed_lots()
        _kept.clear()
        try:
            yield fight
        except InputError:  # A wrong entry changes nothing. Any other failure might have.
            _kept[self._contents()] = fight
            raise
        _kept[self._contents()] = fight

    def _contents(self) -> _Contents:
        return tuple((name, _read(name)) for name in (self.name, *self.plugins))


def _read(name: str) -> bytes:
    try:
        return Path(name).read_bytes()
    except OSError as error:
        raise unreadable(Path(name), error) from None
