"""The grid with nobody on it: steps, ranges, lines and routes. They are cached."""

from functools import lru_cache, partial
from math import dist

from affray import Cell, Field, find_path, reachable, squares_apart, squares_around
from affray_d3.combatant import FEET_PER_SQUARE

MELEE_RANGE = 2
"""In squares."""
_SEARCH_EFFORT = 30_000

Path = tuple[Cell, ...]
"""The squares stepped on, leaving out the start."""


@lru_cache(maxsize=1 << 15)
def neighbours(field: Field, cell: Cell) -> tuple[Cell, ...]:
    """The squares one step away. Nobody slips between two walls that meet at a corner."""
    return tuple(
        (x, y)
        for x, y in squares_around(cell)
        if field.is_open((x, y))
        and not (field.is_wall((x, cell[1])) and field.is_wall((cell[0], y)))
    )


@lru_cache(maxsize=1 << 13)
def melee_range(field: Field, cell: Cell) -> tuple[Cell, ...]:
    """This square and those within 10 feet of it, nearest first. Range stops at a wall."""
    return tuple(reachable(cell, MELEE_RANGE, partial(neighbours, field)))


@lru_cache(maxsize=1 << 13)
def is_near_wall(field: Field, cell: Cell) -> bool:
    return any(map(field.is_wall, reachable(cell, MELEE_RANGE, squares_around)))


def is_doorway(field: Field, cell: Cell) -> bool:
    """A gap one square wide that opens on wider ground."""
    return _is_narrow(field, cell) and not all(
        _is_narrow(field, each) for each in neighbours(field, cell)
    )


def _is_narrow(field: Field, cell: Cell) -> bool:
    east, west, south, north = map(field.is_wall, squares_around(cell)[:4])
    return east == west != south == north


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
    steps = squares_apart(start, end)
    across, down = end[0] - start[0], end[1] - start[1]
    path = tuple(
        (start[0] + round(across * step / steps), start[1] + round(down * step / steps))
        for step in range(1, steps + 1)
    )
    strides = zip((start, *path), path, strict=False)
    if field.rows and any(there not in neighbours(field, here) for here, there in strides):
        return None
    return path


def in_sight(field: Field, here: Cell, there: Cell) -> bool:
    return (
        not field.rows
        or straight_line(field, here, there) is not None
        or straight_line(field, there, here) is not None
    )


@lru_cache(maxsize=1 << 12)
def route(field: Field, start: Cell, end: Cell) -> Path:
    """A shortest way round the walls, or if there is none a way to the closest square."""
    return straight_line(field, start, end) or find_path(
        start, partial(neighbours, field), partial(squares_apart, end), effort=_SEARCH_EFFORT
    )
