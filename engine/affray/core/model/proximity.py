"""Finding the nearest foes in a crowd without measuring the distance to each."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from typing import Any

from affray.core.model.field import Cell

Distance = Callable[[Cell, Cell], float]

CROWD = 40
"""Fewer foes than this are quicker to sort than to index."""
_BLOCK = 6
"""Cells along one edge of a block."""


class Blocks:
    """Those still standing, filed by side and by the square block of the field that they are in."""

    __slots__ = ("_blocks", "_order")

    def __init__(self, combatants: Iterable[Any]) -> None:
        self._blocks: defaultdict[str, dict[Cell, tuple[Any, ...]]] = defaultdict(dict)
        self._order: dict[str, int] = {}
        for each in combatants:
            self.place(each)

    def place(self, combatant: Any) -> None:
        self._order.setdefault(combatant.id, len(self._order))
        if combatant.standing:
            blocks, corner = self._blocks[combatant.side], _corner(combatant.at)
            blocks[corner] = (*blocks.get(corner, ()), combatant)

    def lift(self, combatant: Any) -> None:
        blocks, corner = self._blocks[combatant.side], _corner(combatant.at)
        if others := [each for each in blocks.pop(corner, ()) if each is not combatant]:
            blocks[corner] = tuple(others)

    def foes_outward(self, side: str, cell: Cell, distance: Distance) -> Iterator[Any]:
        """A block is opened only when no foe already seen is nearer than its edge."""
        x, y, far = *cell, _BLOCK - 1
        unopened = sorted(
            (max(left - x, x - left - far, top - y, y - top - far), name, left, top, members)
            for name, blocks in self._blocks.items()
            if name != side
            for (left, top), members in blocks.items()
        )
        seen: list[tuple[float, int, Any]] = []
        for edge, *_, members in unopened:
            while seen and seen[0][0] < edge:
                yield heappop(seen)[2]
            for foe in members:
                heappush(seen, (distance(cell, foe.at), self._order[foe.id], foe))
        while seen:
            yield heappop(seen)[2]


def _corner(cell: Cell) -> Cell:
    return cell[0] - cell[0] % _BLOCK, cell[1] - cell[1] % _BLOCK
