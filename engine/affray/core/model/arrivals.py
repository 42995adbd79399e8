"""Combatants who join a fight that has begun."""

from collections import deque
from collections.abc import Mapping
from typing import Any, Protocol

from affray.core.errors import RuleError
from affray.core.model.events import Event, Joined
from affray.core.model.field import Cell
from affray.core.model.state import Board, C, State, store_of


class Recruiter(Protocol):
    """Works out statistics in the middle of a fight, as the rule set did before it."""

    retreats: dict[str, str]
    """When each side retreats, where the encounter says."""

    def recruit(self, fight: Any, keys: Mapping[str, Any], cell: Cell) -> Joined:
        """A combatant made from an encounter's keys, to stand in that cell."""

    def with_gear(self, who: C, weapon: str | None, armor: str | None, ac: int | None) -> C:
        """See `Fight.with_gear`."""

    def kinds_of(self, who: Any, weapon: str) -> frozenset[str]:
        """The kinds of harm that it does with that weapon or natural attack."""


class Awaited(Event, tag="affray.awaited"):
    """A combatant will join at the start of round `arrives`. Until then the fight cannot end."""

    who: str
    arrives: int
    joining: Joined
    bookkeeping = True

    def apply(self, state: State) -> None:
        store_of(state).expect(self.who, self.joining.side, self)

    def tell(self, board: Board) -> str:
        return f"{self.joining.name} will join {self.joining.side} in round {self.arrives}."


def free_cell_near(board: Board, start: Cell) -> Cell:
    """`start` if it is free, or else the nearest cell that is and can be walked to from it."""
    seen, queue = {start}, deque([start])
    while queue:
        column, row = cell = queue.popleft()
        if board.field.is_open(cell) and not board.occupants(cell):
            return cell
        # These four touch it on squares and on hexes alike.
        for near in ((column, row + 1), (column, row - 1), (column - 1, row), (column + 1, row)):
            if near not in seen and board.field.is_open(near):
                seen.add(near)
                queue.append(near)
    raise RuleError(f"there is no room for anyone to join near {start[0]},{start[1]}")
