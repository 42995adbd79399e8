"""This game's policy on the grid of squares, with nobody on it: ranges, doorways and routes.

The ground never changes during a fight, so the answers are cached.
"""

from functools import lru_cache, partial
from math import dist

from affray import SQUARES, Cell, Field, find_path, reachable
from affray_d3.combatant import FEET_PER_SQUARE

MELEE_RANGE = 2
"""In squares."""

Path = tuple[Cell, ...]
"""The squares stepped on, leaving out the start."""

_SMALL_MAP = 2_500
"""In squares. The whole of such a map is searched for the square closest to a walled-off foe."""
_WHOLE_SEARCH = 30_000
_SHORT_SEARCH = 200


@lru_cache(maxsize=1 << 13)
def melee_range(field: Field, cell: Cell) -> tuple[Cell, ...]:
    """This square and those within 10 feet of it, nearest first. Range stops at a wall."""
    return tuple(reachable(cell, MELEE_RANGE, partial(SQUARES.touching, field)))


@lru_cache(maxsize=1 << 13)
def is_near_wall(field: Field, cell: Cell) -> bool:
    return any(map(field.is_wall, SQUARES.within(cell, MELEE_RANGE)))


def is_doorway(field: Field, cell: Cell) -> bool:
    """A gap one square wide that opens on wider ground."""
    return _is_narrow(field, cell) and not all(
        _is_narrow(field, each) for each in SQUARES.touching(field, cell)
    )


def _is_narrow(field: Field, cell: Cell) -> bool:
    """Whether there are walls on two opposite sides, and none on the other two."""
    east, west, south, north = map(field.is_wall, SQUARES.around(cell)[:4])
    runs_north_south = east and west and not (north or south)
    runs_east_west = north and south and not (east or west)
    return runs_north_south or runs_east_west


@lru_cache(maxsize=16)
def doorways(field: Field) -> tuple[Cell, ...]:
    cells = ((x, y) for y, row in enumerate(field.rows) for x in range(len(row)))
    return tuple(cell for cell in cells if field.is_open(cell) and is_doorway(field, cell))


def feet_between(here: Cell, there: Cell) -> float:
    """From centre to centre, as missiles and spells are measured."""
    return dist(here, there) * FEET_PER_SQUARE


@lru_cache(maxsize=1 << 14)
def straight_line(field: Field, start: Cell, end: Cell) -> Path | None:
    """The straight way from one square to another, unless a wall is in it."""
    if start == end:
        return ()
    (between,) = SQUARES.between(start, end)
    path = (*between, end)
    strides = zip((start, *between), path, strict=True)
    if field.rows and any(there not in SQUARES.touching(field, here) for here, there in strides):
        return None
    return path


def in_sight(field: Field, here: Cell, there: Cell) -> bool:
    return (
        not field.rows
        or straight_line(field, here, there) is not None
        or straight_line(field, there, here) is not None
    )


def route(field: Field, start: Cell, end: Cell) -> Path | None:
    """The straight way, or else a shortest way round the walls. None if there is no way."""
    return straight_line(field, start, end) or SQUARES.route(field, start, end)


@lru_cache(maxsize=1 << 12)
def route_toward(field: Field, start: Cell, end: Cell) -> Path:
    """The route to a square, or if it is walled off, a way to get as close as one can."""
    path = route(field, start, end)
    if path is not None:
        return path
    # On a large map it is enough to walk up to the wall, without searching all along it.
    is_small = sum(map(len, field.rows)) <= _SMALL_MAP
    effort = _WHOLE_SEARCH if is_small else SQUARES.apart(start, end) + _SHORT_SEARCH
    return find_path(
        start, partial(SQUARES.touching, field), partial(SQUARES.apart, end), effort=effort
    )
