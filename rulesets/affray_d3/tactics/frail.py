"""How the back rank and the frail keep behind their friends, and come into range from there."""

from affray import Cell, View, front_rank, sturdier_friends
from affray_d3.combatant import FEET_PER_SQUARE, Fighter
from affray_d3.ground import MELEE_RANGE, feet_between
from affray_d3.registry import rules
from affray_d3.rules.melees import in_range_of, nearest_foes
from affray_d3.rules.movement import Way, compass_ways

frail = rules.dial(
    "frail", 5, "Keep back with this many hit points or fewer when unhurt.", tries=[0, 8]
)
sturdier = rules.dial(
    "sturdier", 2, "Keep back only behind one with this many times the hit points.", tries=[1.5, 4]
)
shyness = rules.dial(
    "shyness", 8, "After this round, keep back only while a friend is fighting.", tries=[3, 20]
)
_BEHIND = (MELEE_RANGE + 1) * FEET_PER_SQUARE
"""How many feet it stays behind the front, which keeps it out of that melee."""
_WITHIN_CALL = 50
"""The feet from the foe to which one of the back rank with no bow follows the front."""


def keeps_back(view: View[Fighter]) -> bool:
    """Whether it is of the back rank, frail or a caster from afar, and has friends to shield it."""
    me = view.me
    if not me.engaged and front_rank(view):
        return True
    if me.engaged or (me.max_hp > view.dial(frail) and not _spell_range(me)):
        return False
    guards = _guards(view)
    # A mob does not leave the fighting to its chief.
    peers = [each for each in view.members(me.side) if each.max_hp <= me.max_hp] if guards else []
    if not guards or len(peers) > 2 * len(guards):
        return False
    return view.round <= view.dial(shyness) or any(each.engaged for each in guards)


def way_into_range(view: View[Fighter]) -> Way | None:
    """The move that brings its spell or bow nearest to range, from behind the front."""
    me = view.me
    reach, foes, guards = _spell_range(me), nearest_foes(view, me), front_rank(view)
    if guards and not reach:
        reach = me.bow.ranges[-1] if me.bow and me.bow.ranges else _WITHIN_CALL
    guards = guards or _guards(view)
    if not (reach and foes and guards):
        return None

    def gap(cell: Cell) -> float:
        return min(feet_between(cell, foe.at) for foe in foes)

    if gap(me.at) <= reach:
        return None
    front = min(gap(each.at) for each in guards)
    best, shortfall = None, gap(me.at) - reach
    for way in compass_ways(view, me, me.squares):
        for steps, cell in enumerate(way.path, 1):
            if gap(cell) < front + _BEHIND or any(each.engaged for each in in_range_of(view, cell)):
                break
            short_by = max(gap(cell) - reach, 0)
            if short_by < shortfall and not view.occupants(cell):
                best, shortfall = way.replace(path=way.path[:steps]), short_by
    return best


def _spell_range(fighter: Fighter) -> int:
    spell = fighter.spell
    return spell.range if spell and spell.uses and not spell.is_touch else 0


def _guards(view: View[Fighter]) -> list[Fighter]:
    """Its much sturdier friends who fight hand to hand."""
    friends = sturdier_friends(view, lambda who: who.max_hp, view.me.max_hp * view.dial(sturdier))
    return [each for each in friends if each.engaged or not (each.bow or _spell_range(each))]
