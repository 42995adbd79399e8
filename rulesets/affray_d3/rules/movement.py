"""Crossing the grid: the ways open to a fighter, and what it meets along one."""

from collections.abc import Iterator
from itertools import takewhile
from math import dist

from affray import (
    GM,
    SQUARES,
    Board,
    Cell,
    Choice,
    Confirm,
    Fight,
    Moved,
    Record,
    find_path,
)
from affray_d3.combatant import FEET_PER_SQUARE, Fighter
from affray_d3.ground import Path, melee_range, route_toward
from affray_d3.registry import rules
from affray_d3.rules.damage import break_concentration
from affray_d3.rules.free_attacks import offer_free_attacks
from affray_d3.rules.melees import entering_with, in_range_of, melee_of
from affray_d3.rules.ranks import free_squares
from affray_d3.rules.subjects import Pairing
from affray_d3.rules.zones import guards_of, hold_zone
from affray_d3.state import Melee, Melees

_COMPASS = {
    "north": (0, -1), "north-east": (1, -1), "east": (1, 0), "south-east": (1, 1),
    "south": (0, 1), "south-west": (-1, 1), "west": (-1, 0), "north-west": (-1, -1),
}  # fmt: skip
_DETOUR_EFFORT = 60


class Way(Record):
    """A path with a name to choose it by. One that `leaves` runs off the edge of the map."""

    name: str
    path: Path
    leaves: bool = False


class Move(Record):
    """A fighter, and the squares that it means to step on."""

    actor: Fighter
    path: Path


def _admits(board: Board[Fighter], mover: Fighter, cell: Cell) -> bool:
    """Allies make way, and enemies do not."""
    here = board.occupants(cell)
    return not here or here[0].side == mover.side


def to_last_free_square(board: Board[Fighter], path: Path) -> Path:
    while path and board.occupants(path[-1]):
        path = path[:-1]
    return path


def compass_ways(board: Board[Fighter], mover: Fighter, squares: int) -> Iterator[Way]:
    """As far as a fighter can go in each direction, edging round what is in the way."""
    field, headings = board.field, list(_COMPASS.values())
    for index, (name, ahead) in enumerate(_COMPASS.items()):
        left, right = headings[index - 1], headings[(index + 1) % len(headings)]
        path: list[Cell] = []
        here, leaves = mover.at, False
        while len(path) < squares:
            # The first step is straight ahead, and later ones may veer.
            strides = (ahead, left, right) if path else (ahead,)
            onward = [(here[0] + x, here[1] + y) for x, y in strides]
            leaves = not field.contains(onward[0])
            steps = SQUARES.touching(field, here)
            cell = next((c for c in onward if c in steps and _admits(board, mover, c)), None)
            if leaves or cell is None:
                break
            path.append(cell)
            here = cell
        if path or leaves:
            yield Way(name, tuple(path), leaves)


def ask_which_way(fight: Fight[Fighter], mover: Fighter, ways: list[Way]) -> Way:
    """The way that the mover picks. The default is the first."""
    question = Choice(
        "Which way?", ways, id="direction", leads_to=lambda way: way.path or [mover.at]
    )
    return fight.ask(mover, question)


def ask_how_far(fight: Fight[Fighter], mover: Fighter, path: Path, stops: list[int]) -> Path:
    """The path, cut at the stop that the mover picks. `stops` are in squares, the default first."""
    options = [stop * FEET_PER_SQUARE for stop in stops]
    question = Choice(
        "How many feet?",
        options,
        id="feet",
        leads_to=lambda feet: [path[feet // FEET_PER_SQUARE - 1]],
    )
    return path[: fight.ask(mover, question) // FEET_PER_SQUARE]


def path_toward(board: Board[Fighter], mover: Fighter, target: Fighter, squares: int) -> Path:
    """Up to `squares` steps toward a target, ending on a free square beside it if there is one."""
    field = board.field
    if target.at in SQUARES.touching(field, mover.at) and len(board.occupants(mover.at)) == 1:
        return ()
    whole = route_toward(field, mover.at, target.at)
    path = tuple(takewhile(lambda cell: _admits(board, mover, cell), whole))
    if len(path) < min(len(whole) - 1, squares):
        path = _detour(board, mover, target) or path
    path = path[:squares]
    if not path or board.occupants(path[-1]):
        path = _step_aside(board, mover, target, path, squares)
    return path


def _detour(board: Board[Fighter], mover: Fighter, target: Fighter) -> Path:
    """A short way round the foes who stand in between, if there is one."""
    path = find_path(
        mover.at,
        lambda cell: [c for c in SQUARES.touching(board.field, cell) if _admits(board, mover, c)],
        lambda cell: SQUARES.apart(cell, target.at) - 1,
        effort=_DETOUR_EFFORT,
    )
    return path if path and target.at in SQUARES.touching(board.field, path[-1]) else ()


def _step_aside(
    board: Board[Fighter], mover: Fighter, target: Fighter, path: Path, squares: int
) -> Path:
    """The path ends where an ally stands, so leave it for the best free square near its end."""
    kept = to_last_free_square(board, path)
    best, trail = kept, (mover.at, *path)
    # For one who would be left sharing a square, any free square is better, however far.
    crowded = not kept and len(board.occupants(mover.at)) > 1
    gap = float("inf") if crowded else dist(trail[len(kept)], target.at)
    for steps in range(len(kept), min(len(trail), squares)):
        for cell in free_squares(board, trail[steps]):
            if dist(cell, target.at) < gap:
                best, gap = (*path[:steps], cell), dist(cell, target.at)
    return best


@rules.step("printed")
def pass_melee(fight: Fight[Fighter], move: Move) -> Path:
    """Whoever comes within range of a melee is entering it, and so goes no further past it.

    The GM may rule otherwise, and in restricted quarters by default does. Returns the path left.
    """
    mover, path = move.actor, move.path
    # One who is leaving a melee is making for no other, wherever its path ends.
    ends = (mover.at,) if mover.turn.left_melee else (mover.at, path[-1])
    expected = [melee_of(fight, each) for cell in ends for each in in_range_of(fight, cell)]
    for steps, cell in enumerate(path[:-1], 1):
        met = [melee_of(fight, each) for each in in_range_of(fight, cell) if each.engaged]
        if any(melee not in expected for melee in met) and not fight.occupants(cell):
            prompt = f"Is {mover.name} caught up in the melee on the way?"
            ruling = Confirm(prompt, default=not fight.field.restricted, id="caught_in_melee")
            return path[:steps] if fight.ask(GM, ruling) else path
    return path


def melees_passed(
    board: Board[Fighter], charger: Fighter, path: Path, target: Fighter
) -> dict[Cell, list[Melee]]:
    """The melees that a charge passes without attacking there, by the square nearest each.

    Not among them are the one that it charges out of, and any that it ends up in.
    """
    if not board.get(Melees).groups:
        return {}
    ends = (charger.at, path[-1]) if charger.engaged or charger.turn.charged_out else (path[-1],)
    exempt = [target, *[each for cell in ends for each in in_range_of(board, cell)]]
    its_own = {melee_of(board, each) for each in exempt}
    in_range: dict[Melee, list[Cell]] = {}
    for cell in path[:-1]:
        for each in in_range_of(board, cell):
            if each.engaged and (melee := melee_of(board, each)) not in its_own:
                in_range.setdefault(melee, []).append(cell)
    passed: dict[Cell, list[Melee]] = {}
    for melee, cells in in_range.items():
        passed.setdefault(_nearest_pass(board, charger, melee, cells), []).append(melee)
    return passed


def _nearest_pass(board: Board[Fighter], charger: Fighter, melee: Melee, cells: list[Cell]) -> Cell:
    """The free square, if any is, that is nearest to a foe in the melee."""
    foes = [each.at for each in melee.fighters if each.side != charger.side]
    return min(
        cells, key=lambda cell: (bool(board.occupants(cell)), min(dist(cell, foe) for foe in foes))
    )


@rules.step("companion")
def charge_past(fight: Fight[Fighter], pairing: Pairing) -> None:
    """A charger who passes within 10 feet of a melee draws its free attacks, as if fleeing.

    The pairing's target is any one of that melee.
    """
    charger = pairing.actor
    foes = [each for each in melee_of(fight, pairing.target).fighters if each.side != charger.side]
    offer_free_attacks(fight, charger, foes, "fleeing")


@rules.step("printed")
def jostle(fight: Fight[Fighter], pairing: Pairing) -> None:
    """Pushing through a caster's square breaks its concentration."""
    break_concentration(fight, pairing.target)


@rules.step("printed")
def travel(fight: Fight[Fighter], move: Move) -> bool:
    """Follow a path, past allies and through zones of control.

    Zones do not hold those who are in a melee or leaving one, and those with whom one is entering
    melee do not strike. Returns whether it got to the end.
    """
    mover, path = move.actor, move.path
    meets_zones = fight.field.restricted and not (mover.engaged or mover.turn.left_melee)
    is_charge = mover.turn.charged and mover.turn.aim
    passed = melees_passed(fight, mover, path, fight[mover.turn.aim]) if is_charge else {}
    challenged: list[Fighter] = []
    if not fight.can_move(mover):
        return False
    for steps, cell in enumerate(path, 1):
        for ally in fight.occupants(cell):
            fight.run(jostle, Pairing(mover, ally))
        passing = meets_zones and steps < len(path)
        guards = guards_of(fight, cell, mover) if passing else []
        guards = [each for each in guards if each not in challenged]
        if not mover.standing or not _admits(fight, mover, cell):
            return False
        if cell in passed:
            fight.note(mover, f"{mover.name} charges past a melee.")
        if guards or cell in passed or steps == len(path):
            fight.emit(Moved(mover.id, cell, minor=True))
        for melee in passed.get(cell, ()):
            fight.run(charge_past, Pairing(mover, melee.fighters[0]))
            if not fight.can_move(mover):
                return False
        challenged += guards
        if guards and not is_charge:
            awaiting = entering_with(fight, path[-1])
            guards = [each for each in guards if each not in awaiting]
        if any(mover.standing and fight.run(hold_zone, Pairing(guard, mover)) for guard in guards):
            if mover.standing:
                fight.note(mover, f"{mover.name} is stopped short.")
            return False
    return mover.standing


def is_in_range(board: Board[Fighter], cell: Cell, target: Fighter) -> bool:
    return cell in melee_range(board.field, target.at)
