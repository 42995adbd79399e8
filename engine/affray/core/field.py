"""The ground: 5-foot cells, walls, and finding a way among them.

Which cells touch is each rule set's business, so the searches take that as a function.
"""

from collections.abc import Callable, Iterable
from heapq import heappop, heappush

from msgspec import Struct

Cell = tuple[int, int]
"""Column, then row."""

WALL = "#"
FEET_PER_CELL = 5


class Field(Struct, frozen=True):
    """A map with edges, or, if it has no rows, open ground without end."""

    rows: tuple[str, ...] = ()
    restricted: bool = False

    def __post_init__(self) -> None:
        if len(set(map(len, self.rows))) > 1:
            raise ValueError("the rows of a map must be of one length")

    def contains(self, cell: Cell) -> bool:
        """Within the map's edges, if it has any."""
        rows = self.rows
        return not rows or (0 <= cell[1] < len(rows) and 0 <= cell[0] < len(rows[0]))

    def is_wall(self, cell: Cell) -> bool:
        """A `#` on the map."""
        return bool(self.rows) and self.contains(cell) and self.rows[cell[1]][cell[0]] == WALL

    def is_open(self, cell: Cell) -> bool:
        """On the field and not a wall, whoever may be standing there."""
        return not self.rows or (self.contains(cell) and self.rows[cell[1]][cell[0]] != WALL)


def squares_apart(here: Cell, there: Cell) -> int:
    """Distance on a square grid where a diagonal step counts as one."""
    across, down = abs(here[0] - there[0]), abs(here[1] - there[1])
    return across if across > down else down


def squares_around(cell: Cell) -> tuple[Cell, ...]:
    """The eight squares that touch this one, the four straight ones first."""
    x, y = cell
    return (
        (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1),
        (x + 1, y + 1), (x - 1, y - 1), (x + 1, y - 1), (x - 1, y + 1),
    )  # fmt: skip


def reachable(
    start: Cell, steps: int, onward: Callable[[Cell], Iterable[Cell]]
) -> dict[Cell, tuple[Cell, ...]]:
    """Each cell within `steps` of `start`, nearest first, with a shortest path to it.

    `onward(cell)` gives the cells that may be entered from `cell`. Paths leave out `start`.
    """
    paths: dict[Cell, tuple[Cell, ...]] = {start: ()}
    frontier = [start]
    for _ in range(steps):
        beyond = []
        for cell in frontier:
            for neighbour in onward(cell):
                if neighbour not in paths:
                    paths[neighbour] = (*paths[cell], neighbour)
                    beyond.append(neighbour)
        frontier = beyond
    return paths


def find_path(
    start: Cell,
    onward: Callable[[Cell], Iterable[Cell]],
    steps_left: Callable[[Cell], int],
    *,
    effort: int = 2000,
) -> tuple[Cell, ...]:
    """A shortest path to a cell whose `steps_left` is 0, leaving out `start`.

    If there is none, or none is found among `effort` cells, it leads to the closest cell seen.
    """
    came_from = {start: start}
    walked = {start: 0}
    closest = (steps_left(start), 0, start)
    queue = [(closest[0], closest[0], 0, start)]
    pushed = 0
    for _ in range(effort):
        if not queue:
            break
        _, left, _, cell = heappop(queue)
        if (left, walked[cell]) < closest[:2]:
            closest = (left, walked[cell], cell)
        if left <= 0:
            break
        steps = walked[cell] + 1
        for neighbour in onward(cell):
            if steps < walked.get(neighbour, steps + 1):
                walked[neighbour], came_from[neighbour] = steps, cell
                left, pushed = steps_left(neighbour), pushed + 1
                heappush(queue, (steps + left, left, pushed, neighbour))
    path, cell = [], closest[2]
    while cell != start:
        path.append(cell)
        cell = came_from[cell]
    return tuple(reversed(path))
