"""What a click on the map means. A *spot* is a combatant's id, or a cell's key such as `3,4`."""

import re
from collections.abc import Sequence

from msgspec import Struct

from affray.core.errors import InputError
from affray.core.model.events import Event
from affray.core.model.field import Cell
from affray.core.model.questions import option_key
from affray.core.model.state import Board
from affray.fights.table.live import LiveFight
from affray.fights.table.pending import Offer, Pending

_CELL = re.compile(r"(-?\d+),(-?\d+)")


class Marks(Struct):
    """As the viewer's `highlight` takes them."""

    cells: list[Cell]
    combatants: list[str]


def marks_of(pending: Pending, board: Board, only: Offer | None = None) -> Marks:
    """Where a click would answer; or with `only`, all that this one option can lead to."""
    spots = _spots_of(only, board) if only else _meanings(pending, board)
    cells = [(int(found[1]), int(found[2])) for spot in spots if (found := _CELL.fullmatch(spot))]
    return Marks(cells, [each.id for each in board.combatants if each.id in spots])


def declarations(pending: Pending, board: Board) -> dict[str, str]:
    """What a click would declare, at each spot that stands for an action and not just for itself.

    Nothing on the map says which action that is, so the page does before it acts.
    """
    return {
        spot: f"{offer.label}: {f'space {spot}' if _CELL.fullmatch(spot) else board.name(spot)}"
        for spot, offer in _meanings(pending, board).items()
        if offer.kind == "action"
    }


def how_to_click(pending: Pending, board: Board) -> str:
    """A click on a foe may stand for an action, and then nothing on the map says which."""
    actions: dict[str, dict[str, None]] = {}
    for spot, offer in _meanings(pending, board).items():
        labels = actions.setdefault("space" if _CELL.fullmatch(spot) else "fighter", {})
        if offer.kind == "action":
            labels[offer.label] = None
    ways = [
        f"a green {what} on the map" + (f" to {' or '.join(labels)}" if labels else "")
        for what, labels in actions.items()
    ]
    return f"Or click {', or '.join(ways)}." if ways else ""


def click(fight: LiveFight, spot: str) -> list[Event]:
    """Give the answer that leads to the spot, and any that only narrow it down, such as how far."""
    asked, board = fight.pending, fight.known.board
    if asked is None or (offer := _meanings(asked, board).get(spot)) is None:
        raise InputError("that is not one of the options just now")
    events = fight.answer(offer.key)
    while len(_spots_of(offer, board)) > 1 and fight.pending and fight.pending.who == asked.who:
        meanings = _meanings(fight.pending, board)
        is_narrower = spot in meanings and set(meanings) <= set(_spots_of(offer, board))
        if not is_narrower or meanings[spot].kind == "action":
            break
        offer = meanings[spot]
        events += fight.answer(offer.key)
    return events


def _meanings(pending: Pending, board: Board) -> dict[str, Offer]:
    """A spot means the tactic's advice if that leads there, and else the only option that does."""
    rivals: dict[str, list[Offer]] = {}
    for offer in pending.offers.values():
        for spot in _spots_of(offer, board):
            rivals.setdefault(spot, []).append(offer)
    meanings = {spot: offers[0] for spot, offers in rivals.items() if len(offers) == 1}
    if advised := pending.offers.get(pending.default):
        meanings |= dict.fromkeys(_spots_of(advised, board), advised)
    # One's own token is clicked to look at it, and should not mean `parry`.
    return {
        spot: offer
        for spot, offer in meanings.items()
        if not (spot == pending.who and offer.kind == "action")
    }


def _spots_of(offer: Offer, board: Board) -> Sequence[str]:
    if offer.kind == "combatant":
        return [offer.key]
    if (
        offer.kind == "action"
    ):  # Its targets may be amounts or directions, which are not on the map.
        ids = {each.id for each in board.combatants}
        return [key for key in offer.targets if key in ids or _CELL.fullmatch(key)]
    return [option_key(cell) for cell in offer.cells]
