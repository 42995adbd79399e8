"""Picks the movement option that leads toward a target."""

from collections.abc import Mapping, Sequence
from math import dist, inf
from typing import Any, TypeVar

from affray.core.model.field import Cell, Field
from affray.core.model.questions import Choice
from affray.core.model.scene import Picture
from affray.kit.hexes import HEXES
from affray.kit.squares import SQUARES

T = TypeVar("T")


def is_cell(option: object) -> bool:
    return isinstance(option, tuple) and [type(part) for part in option] == [int, int]


def ends_of(question: Choice[Any], option: Any) -> Sequence[Cell]:
    """The cells in which an option may leave the mover; none if it is no move."""
    if question.leads_to:
        return question.leads_to(option)
    return [option] if is_cell(option) else ()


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
