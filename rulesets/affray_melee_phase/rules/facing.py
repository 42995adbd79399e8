"""Which way a character looks."""

from affray import Cell, Choice, Fight, Record
from affray_melee_phase.combatant import Character, Direction
from affray_melee_phase.events.movement import Faced
from affray_melee_phase.ground import Foes, closest, foes_in_sight
from affray_melee_phase.registry import rules
from affray_melee_phase.rules.arcs import DIRECTIONS, arc_of, direction_to
from affray_melee_phase.state import Turn


class Aim(Record):
    """A chance to turn. The hexes `toward` must end up in the front arc, or else the first."""

    actor: Character
    toward: tuple[Cell, ...] = ()


@rules.step("companion")
def choose_facing(fight: Fight[Character], aim: Aim) -> None:
    """With any declaration or move, turn to the target or else to the nearest foe. The choice is
    the character's own when that would leave a nearby foe outside its front arc.
    """
    who, at = aim.actor, aim.actor.at
    if not (who.standing and fight.can_act(who)):
        return
    near = foes_in_sight(fight, who, fight.get(Turn).longest_reach)
    facing = _natural_facing(aim, near)
    unwatched = [foe for foe in near if arc_of(at, facing, foe.at) != "front"]
    if unwatched:
        options = _facings(at, aim.toward) or _facings(at, aim.toward[:1])
        usual = facing if facing in options else options[0]
        question = Choice("Which way do you face?", options, usual, "face", list(near))
        facing = fight.ask(who, question)
    if facing != who.facing:
        fight.emit(Faced(who.id, facing))


def _natural_facing(aim: Aim, near: Foes) -> Direction:
    """Toward the target, or else the nearest foe. One in its own hex gives no reason to turn."""
    who = aim.actor
    if not aim.toward and not near:
        return who.facing
    toward = aim.toward[0] if aim.toward else closest(who.at, near).at
    return who.facing if toward == who.at else direction_to(who.at, toward)


def _facings(at: Cell, cells: tuple[Cell, ...]) -> list[Direction]:
    """The directions that have all of these hexes in front."""
    return [each for each in DIRECTIONS if all(arc_of(at, each, cell) == "front" for cell in cells)]
