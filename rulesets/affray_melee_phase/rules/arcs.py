"""The six directions, and the front, flank and rear arcs of one who faces along one."""

from functools import lru_cache
from typing import Literal

from affray import HEXES, Cell
from affray_melee_phase.combatant import Direction
from affray_melee_phase.ground import REMEMBERED, offset

Arc = Literal["front", "flank", "rear"]
ARC_BONUS = {"front": 0, "flank": 1, "rear": 3}

_Offset = tuple[int, int]
"""Half hexes to the right, and rows down."""

# In the order of `HEXES.around`.
_STEPS: dict[Direction, _Offset] = {
    "east": (2, 0), "west": (-2, 0),
    "southeast": (1, 1), "northwest": (-1, -1),
    "southwest": (-1, 1), "northeast": (1, -1),
}  # fmt: skip
DIRECTIONS = tuple(_STEPS)
OPPOSITE: dict[Direction, Direction] = {
    "east": "west", "west": "east",
    "southeast": "northwest", "northwest": "southeast",
    "southwest": "northeast", "northeast": "southwest",
}  # fmt: skip


def neighbour(cell: Cell, direction: Direction) -> Cell:
    """The next hex in this direction."""
    return HEXES.around(cell)[DIRECTIONS.index(direction)]


@lru_cache(REMEMBERED)
def direction_to(here: Cell, there: Cell) -> Direction:
    """The direction that points most nearly at `there`."""
    line = offset(here, there)
    return max(DIRECTIONS, key=lambda direction: _dot(_STEPS[direction], line))


@lru_cache(REMEMBERED)
def arc_of(here: Cell, facing: Direction, there: Cell) -> Arc:
    """Where `there` lies for one who faces this way. A hex astride two arcs is in the foremost."""
    step, line = _STEPS[facing], offset(here, there)
    ahead = _dot(step, line)
    if ahead >= 0:
        return "front"
    # Within 30 degrees of straight behind, the cosine squared is above 3/4.
    is_behind = 4 * ahead**2 > 3 * _dot(step, step) * _dot(line, line)
    return "rear" if is_behind else "flank"


def _dot(one: _Offset, other: _Offset) -> int:
    """The dot product as the offsets lie on the table, where a row is sqrt(3) half hexes high."""
    return one[0] * other[0] + 3 * one[1] * other[1]
