"""Picks the movement option that leads toward a target."""

import re
from collections.abc import Mapping, Sequence
from math import dist, inf
from typing import Any, TypeVar

from affray.core.model.field import FEET_PER_CELL, Cell, Field
from affray.core.model.questions import Choice
from affray.core.model.scene import Picture
from affray.kit.hexes import HEXES
from affray.kit.squares import SQUARES

T = TypeVar("T")
_COMPASS = {
    "north": (0, -1), "northeast": (1, -1), "east": (1, 0), "southeast": (1, 1),
    "south": (0, 1), "southwest": (-1, 1), "west": (-1, 0), "northwest": (-1, -1),
}  # fmt: skip
_BEARING = re.compile(rf"({'|'.join(_COMPASS)})(\d{{1,6}})?(?:feet|ft)?")


def is_cell(option: object) -> bool:
    return isinstance(option, tuple) and [type(part) for part in option] == [int, int]


def ends_of(question: Choice[Any], option: Any) -> Sequence[Cell]:
    """The cells in which an option may leave the mover; none if it is no move."""
    if question.leads_to:
        return question.leads_to(option)
    return [option] if is_cell(option) else ()


def square_by_compass(words: Sequence[str], start: Cell, squares: Sequence[Cell]) -> Cell | None:
    """The one that `north 20` names or, with no distance, the farthest that way. None if none."""
    if not (bearing := _BEARING.fullmatch("".join(words).lower().replace("-", ""))):
        return None
    (x, y), (across, down) = start, _COMPASS[bearing[1]]
    for square in sorted(squares, key=lambda each: SQUARES.apart(start, each), reverse=True):
        steps = SQUARES.apart(start, square)
        is_as_far = not bearing[2] or steps == int(bearing[2]) // FEET_PER_CELL
        if is_as_far and square == (x + across * steps, y + down * steps):
            return square
    return None


def option_toward(
    ends: Mapping[T, Sequence[Cell]], start: Cell, goal: Cell, field: Field, picture: Picture
) -> T:
    """The option that can end nearest the goal, on foot. The shorter move breaks a tie."""
    grid = HEXES if picture.tiling == HEXES.tiling else SQUARES

    def shortfall(cell: Cell) -> tuple[float, int, float]:
        steps: float = grid.apart(cell, goal)
        if field.rows and steps:
            route = grid.route(field, cell, goal)
            steps = inf if route is None else len(route)
        # Beside the goal is as near as anyone means to go.
        return max(1, steps), grid.apart(start, cell), dist(cell, goal)

    return min(ends, key=lambda option: min(map(shortfall, ends[option])))
