"""Searches on any grid. Which cells touch is each rule set's business, so they take a function."""

from collections.abc import Callable, Iterable
from heapq import heappop, heappush

from affray.core.model.field import Cell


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
