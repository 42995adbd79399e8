"""Squares: who is in melee range, where there is room, and the way to a foe."""

from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import takewhile

from affray import Board, Cell, Field, find_path, squares_apart, squares_around
from affray_versus.combatant import Fighter

Path = tuple[Cell, ...]
# Enough to find a way round a few bodies. Walls have been allowed for by then.
_DETOUR_EFFORT = 24


@lru_cache(maxsize=16_384)
def touching(field: Field, cell: Cell) -> tuple[Cell, ...]:
    """The open squares next to this one. Two walls that meet at a corner leave no gap."""
    column, row = cell
    return tuple(
        (x, y)
        for x, y in squares_around(cell)
        if field.is_open((x, y)) and (field.is_open((x, row)) or field.is_open((column, y)))
    )


def in_range(board: Board, one: Fighter, other: Fighter) -> bool:
    """Whether both are standing, on squares that touch."""
    return one.standing and other.standing and other.at in touching(board.field, one.at)


def foes_in_range(board: Board, fighter: Fighter) -> list[Fighter]:
    """The foes in melee range of a fighter, those straight across first."""
    return foes_beside(board, fighter.side, fighter.at)


def foes_beside(board: Board, side: str, cell: Cell) -> list[Fighter]:
    return [
        other
        for here in map(board.occupants, touching(board.field, cell))
        for other in here
        if other.side != side
    ]


def free_squares(board: Board, cell: Cell) -> list[Cell]:
    """The empty squares that one step from this one can reach."""
    return [each for each in touching(board.field, cell) if not board.occupants(each)]


def approach(board: Board, fighter: Fighter, squares: int) -> tuple[Fighter, Path] | None:
    """The foe who is the shortest walk away, and up to `squares` steps of the way there."""
    nearest = _shortest_walk(board, fighter, squares + 1)
    if nearest is None:
        return None
    foe, route = nearest
    if any(map(board.occupants, route[:squares])):
        waypoint = route[: squares + 1][-1]
        near = takewhile(
            lambda each: squares_apart(fighter.at, each.at) <= squares + 1,
            board.nearest_foes(fighter, squares_apart),
        )
        route = _detour(board, fighter.at, waypoint, near)
    return foe, route[:squares]


def _shortest_walk(board: Board, fighter: Fighter, ahead: int) -> tuple[Fighter, Path] | None:
    """One who is surrounded is passed over, unless there is a way to no one else."""
    way_to = partial(_route, board.field, ahead, fighter.at)
    best: tuple[Fighter, Path] | None = None
    for foe in board.nearest_foes(fighter, squares_apart):
        if best and len(best[1]) < squares_apart(fighter.at, foe.at):
            break
        route = way_to(foe.at) if free_squares(board, foe.at) else None
        if route and (best is None or len(route) < len(best[1])):
            best = foe, route
    if best is None and (closest := next(board.nearest_foes(fighter, squares_apart), None)):
        route = way_to(closest.at)
        return (closest, route) if route else None
    return best


@lru_cache(maxsize=16_384)
def _route(field: Field, ahead: int, start: Cell, foe: Cell) -> Path | None:
    """The way to a square beside `foe` if nobody were in it, which is the same in every fight.

    On open ground the nearest foe is the shortest walk, so it is planned only `ahead` squares.
    """
    effort = 2 * len(field.rows) * len(field.rows[0]) if field.rows else ahead + 1
    path = find_path(start, partial(touching, field), partial(squares_apart, foe), effort=effort)
    if path[-1:] == (foe,):
        return path[:-1]
    return None if field.rows else path


def _detour(board: Board, start: Cell, waypoint: Cell, foes: Iterable[Fighter]) -> Path:
    """The way round other fighters, to a square beside any of `foes` or else to the waypoint."""
    beside = {cell for foe in foes for cell in touching(board.field, foe.at)}

    def steps_left(cell: Cell) -> int:
        return 0 if cell in beside else squares_apart(cell, waypoint)

    return find_path(start, partial(free_squares, board), steps_left, effort=_DETOUR_EFFORT)
