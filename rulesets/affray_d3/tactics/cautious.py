"""Leaving the fight: a side in retreat, and `cautious` once it is badly hurt."""

from collections.abc import Callable

from affray import Action, Choice, View, add_badly_hurt
from affray_d3.combatant import Fighter
from affray_d3.registry import rules
from affray_d3.rules.actions import run_away
from affray_d3.rules.declarations import charge_away, fall_back, flee, nothing
from affray_d3.rules.melees import melee_of, opponents
from affray_d3.rules.movement import Way
from affray_d3.rules.withdrawal import can_leave

_is_badly_hurt: Callable[[View[Fighter]], bool] = add_badly_hurt(rules)
_LEAVERS = ("cautious", "retreating")


def _is_leaving(view: View[Fighter]) -> bool:
    return view.is_retreating(view.me) or _is_badly_hurt(view)


@rules.tactic(_LEAVERS, "declare")
def leave_the_melee(view: View[Fighter], question: Choice[Action]) -> Action | None:
    if not _is_leaving(view):
        return None
    if not view.me.engaged:
        # Outside a melee, running needs the turn that any declaration would spend.
        return nothing if can_leave(view, view.me, "run_away") else None
    ways = (
        (charge_away, flee, fall_back)
        if _would_be_followed(view)
        else (fall_back, charge_away, flee)
    )
    return next((each for each in ways if each in question.options), None)


def _would_be_followed(view: View[Fighter]) -> bool:
    """Falling back costs a lighter blow than running, but costs it again each time it is caught."""
    me = view.me
    if not view.is_retreating(me):
        friends = [each for each in melee_of(view, me).fighters if each.side == me.side]
        if any(each is not me and view.can_act(each) for each in friends):
            return False
    return any(view.can_move(foe) and 2 * foe.move >= me.move for foe in opponents(view, me))


@rules.tactic(_LEAVERS, "turn")
def run_on(view: View[Fighter], question: Choice[Action]) -> Action | None:
    return run_away if _is_leaving(view) and run_away in question.options else None


@rules.tactic(_LEAVERS, "direction")
def take_the_safest_way(view: View[Fighter], question: Choice[Way]) -> Way | None:
    """The ways out come safest first, and a runner has no use for getting a spell into range."""
    return question.options[0] if _is_leaving(view) else None


@rules.tactic("retreating", "multi_attack", "strike_first", "follow")
def keep_the_turn(view: View[Fighter], question: Choice[bool]) -> bool:
    return False
