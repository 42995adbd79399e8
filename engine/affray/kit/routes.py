"""The shortest way round the walls of a map, however long it is."""

from collections.abc import Callable
from functools import lru_cache, partial

from affray.core.model.field import WALL, Cell, Field
from affray.kit.paths import find_path

Path = tuple[Cell, ...]
_SMALL_MAP = 2_500
"""In cells. Searching the whole of one is quick."""
_DETOUR_EFFORT = 200


class Floor:
    """A map on which a set of cells is one integer, with a bit for each cell.

    Shifting it moves every cell at once, so that flooding a large map takes a few milliseconds
    and not a few hundred. A wall's width of padding stops one row from spilling into the next.
    """

    def __init__(self, field: Field) -> None:
        self._stride = len(field.rows[0]) + 1
        self._size = self._stride * (len(field.rows) + 2)
        padding = WALL * self._stride
        cells = padding + "".join(WALL + row for row in field.rows) + padding
        self.open = int("".join("0" if cell == WALL else "1" for cell in reversed(cells)), 2)
        whole_row = (1 << self._stride) - 1
        self.odd_rows = sum(whole_row << self.index((-1, y)) for y in range(1, len(field.rows), 2))

    def index(self, cell: Cell) -> int:
        return (cell[1] + 1) * self._stride + cell[0] + 1

    def along_rows(self, cells: int) -> int:
        return cells | cells << 1 | cells >> 1

    def along_columns(self, cells: int) -> int:
        return cells | self.up_and_down(cells)

    def up_and_down(self, cells: int) -> int:
        return cells << self._stride | cells >> self._stride

    def as_text(self, cells: int) -> str:
        """A `1` at the index of each cell, since reading one bit of a long integer is slow."""
        return format(cells, f"0{self._size}b")[::-1]


class Router:
    """`spread(floor, cells)` gives those cells and all that are one step from them."""

    def __init__(
        self,
        apart: Callable[[Cell, Cell], int],
        touching: Callable[[Field, Cell], tuple[Cell, ...]],
        spread: Callable[[Floor, int], int],
    ) -> None:
        self._apart, self._touching, self._spread = apart, touching, spread
        self._rings = lru_cache(64)(self._flood)

    def route(self, field: Field, start: Cell, goal: Cell) -> Path | None:
        """Head straight for the goal, and if that proves hard, go by the distances from it."""
        if start == goal:
            return ()
        cells = len(field.rows) * len(field.rows[0]) if field.rows else 0
        effort = self._apart(start, goal) + _DETOUR_EFFORT
        if field.rows and cells <= _SMALL_MAP:
            effort = 8 * cells
        onward, steps_left = partial(self._touching, field), partial(self._apart, goal)
        path = find_path(start, onward, steps_left, effort=effort)
        if path[-1:] == (goal,):
            return path
        if cells <= _SMALL_MAP or not (field.is_open(start) and field.is_open(goal)):
            return None
        return self._downhill(field, start, goal)

    def _downhill(self, field: Field, start: Cell, goal: Cell) -> Path | None:
        floor, rings = _floor(field), self._rings(field, goal)
        ring = next((each for each in range(3) if rings[each][floor.index(start)] == "1"), None)
        if ring is None:
            return None
        path = [start]
        while path[-1] != goal:
            ring = (ring - 1) % 3
            around = self._touching(field, path[-1])
            path.append(next(cell for cell in around if rings[ring][floor.index(cell)] == "1"))
        return tuple(path[1:])

    def _flood(self, field: Field, goal: Cell) -> list[str]:
        """The cells whose distance from the goal leaves 0, 1 and 2 when divided by 3.

        That is enough to walk by, since a neighbour is one nearer, as near, or one farther.
        """
        floor = _floor(field)
        rings, distance = [0, 0, 0], 0
        edge, dry = 1 << floor.index(goal), floor.open
        while edge:
            rings[distance % 3] |= edge
            dry ^= edge
            edge, distance = self._spread(floor, edge) & dry, distance + 1
        return [floor.as_text(ring) for ring in rings]


@lru_cache(8)
def _floor(field: Field) -> Floor:
    return Floor(field)
