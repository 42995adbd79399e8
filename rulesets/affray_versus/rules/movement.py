"""Moving into melee range."""

from functools import partial

from affray import Act, Cell, Fight, Moved, Term, plus, reachable
from affray_versus.combatant import Fighter
from affray_versus.events.declarations import Advanced
from affray_versus.ground import approach, foes_in_range, free_squares
from affray_versus.registry import rules

close = rules.menu("close", "No foe is in range. What do you do?")
movement = rules.value("movement", Fighter, "How many squares a fighter may move to close.")


@rules.modifier(movement)
def walking_pace(fight: Fight, fighter: Fighter) -> Term:
    """A fighter closes by up to 4 squares a round."""
    return plus(4, "walking pace")


@rules.step("printed")
def able_to_step(fight: Fight, fighter: Fighter) -> bool:
    """One who cannot take a step action can neither withdraw nor close."""
    return fighter.standing and fighter.can_step


@rules.action(close)
def advance(fight: Fight, act: Act[Fighter]) -> None:
    """Head for the foe who is the shortest walk away."""
    fighter = act.actor
    way = approach(fight, fighter, max(0, fight.value(movement, fighter).total))
    if way is None:
        return
    foe, path = way
    if not path or not fighter.standing or fight.occupants(path[-1]):
        return
    fight.emit(Moved(fighter.id, path[-1], minor=True))
    met = foes_in_range(fight, fighter)
    if met and foe not in met:
        foe = met[0]  # The walk ended beside another foe than the one that it set out for.
    fight.emit(Advanced(fighter.id, foe.id, in_range=bool(met)))


def _has_room(fight: Fight, fighter: Fighter) -> bool:
    return bool(free_squares(fight, fighter.at)) and fight.value(movement, fighter).total > 0


def _within_a_move(fight: Fight, fighter: Fighter) -> list[Cell]:
    squares = fight.value(movement, fighter).total
    paths = reachable(fighter.at, squares, partial(free_squares, fight))
    return [cell for cell in paths if cell != fighter.at]


@rules.action(
    close,
    legal=_has_room,
    targets=_within_a_move,
    asks="move_to",
    prompt="To which square?",
)
def move(fight: Fight, act: Act[Fighter]) -> None:
    """Go to any free square within a move."""
    if act.actor.standing and not fight.occupants(act.target):
        fight.emit(Moved(act.actor.id, act.target))


@rules.action(close)
def stay(fight: Fight, act: Act[Fighter]) -> None:
    """Keep to the same square."""
