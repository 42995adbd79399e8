"""How everyone stands, as those at the table may know it."""

from collections.abc import Sequence
from dataclasses import dataclass

from affray.core.model.combatants import Combatant
from affray.core.model.events import Undone
from affray.core.model.field import Cell
from affray.core.model.state import Board, store_of
from affray.fights.table.orders import OrderBook
from affray.log.header import Seating
from affray.log.log import Log
from affray.log.story import Story, context_of, known_to, tell


@dataclass(frozen=True, slots=True)
class Status:
    """One combatant. Each of its `gauges` is a label, a value and a maximum, with health first.

    `tags` are its conditions, wagers and cards. `orders` are as they could be typed, or empty.
    """

    who: str
    name: str
    side: str
    at: Cell
    standing: bool
    fled: bool
    gauges: tuple[tuple[str, int, int], ...]
    tags: tuple[str, ...]
    orders: str


def players_of(board: Board, seating: Seating) -> Sequence[Combatant]:
    """Those whose secrets the table may see. None stands for the GM, who sees them all."""
    if all(side.name in seating.control for side in board.sides):
        return ()
    present = [each for each in board.combatants if each.side in seating.control]
    # A side whose members are all still to come is no more the GM than any other.
    return present or [Combatant(name=side, side=side) for side in seating.control]


def known_at_the_table(log: Log, seating: Seating | None) -> Story:
    """The story less the secrets of the sides that people do not play. With no seating, all."""
    story = tell(log, log.events)
    players = players_of(story.board, seating) if seating else ()
    return tell(log, log.events, players) if players else story


class StoryCache:
    """Each audience's Story of a growing log, updated by applying only the new events."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._told: dict[tuple[str, ...], tuple[int, Story]] = {}

    def to(self, viewers: Sequence[Combatant] = ()) -> Story:
        log, audience = self._log, tuple(each.id or each.side for each in viewers)
        count, story = self._told.get(audience, (0, None))
        new = log.lines[count:]
        if story is None or any(isinstance(event, Undone) for event in new):
            story = tell(log, log.events, viewers)
        elif new:
            store = store_of(story.board).copy()
            events = (*story.events, *log.apply(known_to(viewers, new), store))
            story = Story(log, events, store, viewers)
        self._told[audience] = len(log.lines), story
        return story


def everyone_in(story: Story, book: OrderBook, seating: Seating) -> list[Status]:
    board = story.board
    tokens, found = context_of(story).picture(board).tokens, []
    for each in board.combatants:
        token = tokens[each.id]
        gauges = tuple((gauge.label, gauge.value, gauge.maximum) for gauge in token.gauges)
        tags = (
            *token.tags,
            *(f"{chips.label} {chips.count}" for chips in token.chips),
            *(" ".join([row.label, *row.shown, *["??"] * row.hidden]) for row in token.cards),
        )
        given = (book.waiting.get(each.id), book.standing.get(each.id))
        orders = [order.spell(board) for order in given if order and each.side in seating.control]
        where = (each.id, each.name, each.side, each.at, each.standing, each.fled)
        found.append(Status(*where, gauges, tags, ", then ".join(orders)))
    return found
