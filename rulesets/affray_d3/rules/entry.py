"""Entering melee, following one who moves off, and moving about outside a melee."""

from affray import Board, Choice, Confirm, Fight
from affray_d3.combatant import FEET_PER_SQUARE, Fighter
from affray_d3.events.positions import Advanced
from affray_d3.ground import Path, doorways, feet_between, route
from affray_d3.registry import rules
from affray_d3.rules.melees import nearest_foes
from affray_d3.rules.movement import (
    Move,
    Way,
    ask_how_far,
    compass_ways,
    is_in_range,
    pass_melee,
    path_toward,
    travel,
)
from affray_d3.rules.subjects import Pairing
from affray_d3.state import Melees


def foes_to_approach(board: Board[Fighter], fighter: Fighter) -> list[Fighter]:
    """The nearest foes. The first is one to whom there is a way, if any is."""
    foes = nearest_foes(board, fighter)
    for foe in foes:
        if route(board.field, fighter.at, foe.at):
            return [foe, *[each for each in foes if each is not foe]]
    return foes


def _past_melees(fight: Fight[Fighter], fighter: Fighter, path: Path) -> Path:
    if len(path) > 1 and fight.get(Melees).groups:
        return fight.run(pass_melee, Move(fighter, path))
    return path


@rules.step("printed")
def approach(fight: Fight[Fighter], pairing: Pairing) -> None:
    """Move toward a foe with what is left of one's speed. Entering takes the rest of the round."""
    fighter, target = pairing.actor, pairing.target
    left = fighter.squares - fighter.turn.squares_moved
    path = _past_melees(fight, fighter, path_toward(fight, fighter, target, left))
    arrives = is_in_range(fight, path[-1] if path else fighter.at, target)
    if fighter.standing and (path or arrives):
        fight.emit(Advanced(fighter.id, target.id, len(path), arrives))
        go(fight, fighter, path)


@rules.step("printed")
def follow(fight: Fight[Fighter], pairing: Pairing) -> None:
    """When the one it is entering melee with moves off, an entrant may go along."""
    question = Confirm(f"Follow {pairing.target.name}?", id="follow")
    if fight.ask(pairing.actor, question):
        fight.run(approach, pairing)


def go(fight: Fight[Fighter], fighter: Fighter, path: Path) -> None:
    """Travel a path, with those who were entering melee with the fighter at its heels."""
    if not path:
        return
    fight.run(travel, Move(fighter, path))
    for entrant in [fight[each] for each in fighter.turn.entrants]:
        able = entrant.standing and entrant.turn.squares_moved < entrant.squares
        if able and fighter.standing and not is_in_range(fight, entrant.at, fighter):
            fight.run(follow, Pairing(entrant, fighter))


def ways_to_doorways(board: Board[Fighter], fighter: Fighter) -> list[Way]:
    """The three nearest doorways that a fighter could stand in this round."""
    near = [
        cell for cell in doorways(board.field) if feet_between(cell, fighter.at) <= fighter.move
    ]
    near.sort(key=lambda cell: feet_between(cell, fighter.at))
    ways = []
    for cell in [cell for cell in near if not board.occupants(cell)][:3]:
        path = route(board.field, fighter.at, cell) or ()
        foes = [
            each for step in path for each in board.occupants(step) if each.side != fighter.side
        ]
        if cell in path[: fighter.squares] and not foes:
            ways.append(Way(f"doorway {cell[0]},{cell[1]}", path))
    return ways


@rules.step("printed")
def walk(fight: Fight[Fighter], fighter: Fighter) -> None:
    """Move up to one's speed. The move may end in an ally's square."""
    doors = ways_to_doorways(fight, fighter)
    ways = [way for way in compass_ways(fight, fighter, fighter.squares) if way.path]
    if not ways:
        return
    way = fight.ask(fighter, Choice("Which way?", [*doors, *ways], id="direction"))
    path = way.path
    if way not in doors:
        stops = list(range(len(path), 0, -1))
        stops.sort(key=lambda stop: bool(fight.occupants(way.path[stop - 1])))
        path = ask_how_far(fight, fighter, path, stops)
    path = _past_melees(fight, fighter, path)
    if fighter.standing:
        heading = f"toward the {way.name.split()[0]}" if way in doors else way.name
        fight.note(fighter, f"{fighter.name} moves {len(path) * FEET_PER_SQUARE} feet {heading}.")
        go(fight, fighter, path)
