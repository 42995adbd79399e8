"""Everything that people can enter at the table. Each kind is one call on the LiveFight."""

from msgspec import Struct

from affray.core.errors import InputError
from affray.core.model.events import Event
from affray.core.names import quoted
from affray.fights.table.live import LiveFight, log_of
from affray.reading.scalars import read_int
from affray.report.captions import printable
from affray.web.api.fighting.clicks import click
from affray.web.api.fighting.logs import Sent
from affray.web.api.fighting.views import View, view_of
from affray.web.jobs import Job


class _Entry(Struct, tag=str.lower, tag_field="kind", forbid_unknown_fields=True):
    pass


class Answer(_Entry):
    """An option's key, dice or cards; or nothing, for the default."""

    text: str = ""


class Click(_Entry):
    spot: str


class Order(_Entry):
    who: str
    orders: str


class Auto(_Entry):
    dice: bool = False


class Correct(_Entry):
    who: str
    what: str
    value: str


class Adjust(_Entry):
    who: str
    what: str
    value: str
    lower: bool = False


class Add(_Entry):
    what: str
    side: str
    at: str = ""


class Note(_Entry):
    text: str


class Undo(_Entry):
    pass


Entry = Answer | Click | Order | Auto | Correct | Adjust | Add | Note | Undo


def enter(job: Job, *, log: Sent, entry: Entry) -> View:
    """The view has the longer log, and in `said` what the entry led to, as far as it is known."""
    with log.live() as fight:
        known = _make(fight, entry)
        view = view_of(log, log_of(fight), fight)
    if isinstance(entry, Undo):
        view.said = [printable(f"Undone: {event.text}") for event in known]
    else:
        view.said = [printable(event.text) for event in known if not event.minor]
    return view


def _make(fight: LiveFight, entry: Entry) -> list[Event]:
    match entry:
        case Answer(text):
            return fight.answer(text)
        case Click(spot):
            return click(fight, spot)
        case Order(who, orders):
            return fight.order(who, orders.strip())
        case Auto(dice):
            return fight.auto(dice=dice)
        case Correct(who, what, value):
            return fight.correct(who, what, value.strip())
        case Adjust(who, what, value, lower):
            return fight.adjust(who, what, -_amount(value) if lower else _amount(value))
        case Add(what, side, at):
            return fight.add(what, side, at=at.strip() or None)
        case Note(text):
            return fight.note(text)
        case Undo():
            return [fight.undo()]


def _amount(typed: str) -> int:
    try:
        return read_int(typed)
    except ValueError:
        raise InputError(f"the amount is a whole number, not {quoted(typed)}") from None
