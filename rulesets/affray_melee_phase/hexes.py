"""Hex geometry. A cell is column,row, and odd rows are shifted half a hex to the right.

The arithmetic is done in axial coordinates, where a step in one direction is the same in any row.
"""

from functools import lru_cache
from math import sqrt
from typing import Literal

from affray import Cell, Tiling
from affray_melee_phase.combatant import Direction

Arc = Literal["front", "flank", "rear"]
_Axial = tuple[int, int]

# Opposites come in pairs, so that ties break alike for two sides that face each other.
_STEPS: dict[Direction, _Axial] = {
    "east": (1, 0), "west": (-1, 0),
    "southeast": (0, 1), "northwest": (0, -1),
    "southwest": (-1, 1), "northeast": (1, -1),
}  # fmt: skip
DIRECTIONS = tuple(_STEPS)
OPPOSITE = {direction: DIRECTIONS[index ^ 1] for index, direction in enumerate(DIRECTIONS)}

_RADIUS = 1 / sqrt(3)
TILING = Tiling(
    corners=(
        (0, -_RADIUS), (0.5, -_RADIUS / 2), (0.5, _RADIUS / 2),
        (0, _RADIUS), (-0.5, _RADIUS / 2), (-0.5, -_RADIUS / 2),
    ),
    row_height=1.5 * _RADIUS,
    odd_row_shift=0.5,
)  # fmt: skip

_REMEMBERED = 8192


def hexes_apart(here: Cell, there: Cell) -> int:
    """The number of steps from one hex to another, whatever lies between."""
    r = there[1] - here[1]
    q = there[0] - here[0] - (there[1] >> 1) + (here[1] >> 1)
    return (abs(q) + abs(r) + abs(q + r)) >> 1


@lru_cache(_REMEMBERED)
def remoteness(here: Cell, there: Cell) -> tuple[int, int, int]:
    """A sort key: the distance, with ties broken in a way that favours neither of two sides."""
    q, r = _offset(here, there)
    return hexes_apart(here, there), abs(r), abs(q)


def neighbour(cell: Cell, direction: Direction) -> Cell:
    """The next hex in this direction."""
    return _shifted(cell, _STEPS[direction])


@lru_cache(_REMEMBERED)
def hexes_around(cell: Cell) -> tuple[Cell, ...]:
    """The six hexes that touch this one."""
    return tuple(neighbour(cell, direction) for direction in DIRECTIONS)


@lru_cache(_REMEMBERED)
def hexes_within(cell: Cell, radius: int) -> tuple[Cell, ...]:
    """This hex and all those up to `radius` away."""
    span = range(-radius, radius + 1)
    return tuple(_shifted(cell, (q, r)) for r in span for q in span if abs(q + r) <= radius)


@lru_cache(_REMEMBERED)
def direction_to(here: Cell, there: Cell) -> Direction:
    """The direction that points most nearly at `there`."""
    offset = _offset(here, there)
    return max(DIRECTIONS, key=lambda direction: _dot(_STEPS[direction], offset))


@lru_cache(_REMEMBERED)
def arc_of(here: Cell, facing: Direction, there: Cell) -> Arc:
    """Where `there` lies for one who faces this way. A hex astride two arcs is in the foremost."""
    offset = _offset(here, there)
    ahead = _dot(_STEPS[facing], offset)
    if ahead >= 0:
        return "front"
    # Within 30 degrees of straight behind, the cosine squared is above 3/4.
    return "rear" if 2 * ahead**2 > 3 * _dot(offset, offset) else "flank"


@lru_cache(_REMEMBERED)
def lines_between(here: Cell, there: Cell) -> tuple[tuple[Cell, ...], ...]:
    """The hexes strictly between two others. A line along an edge may pass on either side."""
    (q, r), length = _offset(here, there), hexes_apart(here, there)
    return tuple(
        tuple(
            _shifted(here, _nearest(q * step / length + nudge, r * step / length + 2 * nudge))
            for step in range(1, length)
        )
        for nudge in (1e-6, -1e-6)
    )


def _offset(here: Cell, there: Cell) -> _Axial:
    return there[0] - here[0] - (there[1] >> 1) + (here[1] >> 1), there[1] - here[1]


def _shifted(cell: Cell, offset: _Axial) -> Cell:
    row = cell[1] + offset[1]
    return cell[0] + offset[0] + (row >> 1) - (cell[1] >> 1), row


def _dot(one: _Axial, other: _Axial) -> int:
    """Twice the dot product of two offsets as they lie on the table."""
    return one[0] * other[0] + one[1] * other[1] + sum(one) * sum(other)


def _nearest(q: float, r: float) -> _Axial:
    """The hex that holds a point. Of its three coordinates, the least certain gives way."""
    s = -q - r
    q_off, r_off, s_off = abs(round(q) - q), abs(round(r) - r), abs(round(s) - s)
    if q_off > r_off and q_off > s_off:
        return -round(r) - round(s), round(r)
    if r_off > s_off:
        return round(q), -round(q) - round(s)
    return round(q), round(r)
