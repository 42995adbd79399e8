"""What a click on the map means. A *spot* is a combatant's id, or a cell's key such as `3,4`."""

import re
from collections.abc import Sequence

from msgspec import Struct

from affray.core.errors import InputError
from affray.core.events import Event
from affray.core.field import Cell
from affray.core.questions import option_key
from affray.core.state import Board
from affray.fights.live import LiveFight
from affray.fights.pending import Offer, Pending

_CELL = re.compile(r"(-?\d+),(-?\d+)")


class Marks(Struct):
    """As the viewer's `highlight` takes them."""

    cells: list[Cell]
    combatants: list[str]


def marks_of(pending: Pending, board: Board, only: Offer | None = None) -> Marks:
    """Where a click would answer; or with `only`, all that this one option can lead to."""
    spots = _spots_of(only) if only else _meanings(pending)
    cells = [(int(found[1]), int(found[2])) for spot in spots if (found := _CELL.fullmatch(spot))]
    return Marks(cells, [each.id for each in board.combatants if each.id in spots])


def click(fight: LiveFight, spot: str) -> list[Event]:
    """Give the answer that leads to the spot, and any that only narrow it down, such as how far."""
    asked = fight.pending
    if asked is None or (offer := _meanings(asked).get(spot)) is None:
        raise InputError("that is not one of the options just now")
    events = fight.answer(offer.key)
    while len(_spots_of(offer)) > 1 and fight.pending and fight.pending.who == asked.who:
        meanings = _meanings(fight.pending)
        is_narrower = spot in meanings and set(meanings) <= set(_spots_of(offer))
        if not is_narrower or meanings[spot].kind == "action":
            break
        offer = meanings[spot]
        events += fight.answer(offer.key)
    return events


def _meanings(pending: Pending) -> dict[str, Offer]:
    """A spot means the tactic's advice if that leads there, and else the only option that does."""
    rivals: dict[str, list[Offer]] = {}
    for offer in pending.offers.values():
        for spot in _spots_of(offer):
            rivals.setdefault(spot, []).append(offer)
    meanings = {spot: offers[0] for spot, offers in rivals.items() if len(offers) == 1}
    if advised := pending.offers.get(pending.default):
        meanings |= dict.fromkeys(_spots_of(advised), advised)
    # One's own token is clicked to look at it, and should not mean `parry`.
    return {
        spot: offer
        for spot, offer in meanings.items()
        if not (spot == pending.who and offer.kind == "action")
    }


def _spots_of(offer: Offer) -> Sequence[str]:
    if offer.kind == "combatant":
        return [offer.key]
    return offer.targets if offer.kind == "action" else [option_key(cell) for cell in offer.cells]
