"""The Melee Actions that need no move: Attack, Defend, and holding one back."""

from collections.abc import Sequence

from affray import Act, Fight
from affray_melee_phase.combatant import Character
from affray_melee_phase.events.attacks import AttackWaited
from affray_melee_phase.events.rounds import Defended, HeldBack
from affray_melee_phase.ground import NearestFirst, is_clear
from affray_melee_phase.registry import rules
from affray_melee_phase.rules.attacks import Blow, strike
from affray_melee_phase.rules.groups import foes_in_group
from affray_melee_phase.rules.reach import weapon_fit
from affray_melee_phase.rules.zones import is_shut_off
from affray_melee_phase.state import Declaration, has_left, is_alone

melee_action = rules.menu("melee_action", "Which Melee Action?", "printed", main=True)
interrupts = rules.option(
    "interrupts",
    True,
    "Being Dazed or Downed cancels what was declared for a later step.",
    readings=(False,),
)
holding = rules.option(
    "holding", True, "One who is in a group may hold its Melee Action back.", readings=(False,)
)


def _targets(fight: Fight[Character], who: Character) -> Sequence[Character]:
    return NearestFirst(who.at, foes_in_group(fight, who))


@rules.action(
    melee_action,
    "printed",
    legal=foes_in_group,
    targets=_targets,
    asks="target",
    prompt="Attack whom?",
    attack=True,
)
def attack(fight: Fight[Character], act: Act[Character]) -> None:
    """Attack any foe in the Engagement Group. If it is out of reach, wait for it to Maneuver."""
    blow = Blow(act.actor, act.target)
    if not blow.target.standing:
        return
    if fight.run(can_reach, blow):
        fight.run(strike, blow)
    else:
        fight.emit(AttackWaited(blow.actor.id, blow.target.id))


@rules.step("printed")
def can_reach(fight: Fight[Character], blow: Blow) -> bool:
    """A weapon that is too short will do only if it is one hex short of a target that also attacks
    its wielder.
    """
    who, target = blow.actor, blow.target
    fit = weapon_fit(who, target.at)
    if fit == "too short":
        return False
    if fit == "one short" and who.id not in fight.get(Declaration, target.id).attacks:
        return False
    return fight.run(is_unblocked, blow)


@rules.step("companion")
def is_unblocked(fight: Fight[Character], blow: Blow) -> bool:
    """Nothing reaches out of Close Quarters, or through an occupied hex or a wall."""
    who, target = blow.actor, blow.target
    return not is_shut_off(fight, who, target) and is_clear(fight, who.at, target.at)


@rules.action(melee_action, "printed", timing="declaration")
def defend(fight: Fight[Character], act: Act[Character]) -> None:
    """Raise Melee Defense by 2."""
    fight.emit(Defended(act.actor.id))


def _may_hold(fight: Fight[Character], who: Character) -> bool:
    return fight.option(holding)


@rules.action(melee_action, legal=_may_hold, timing="declaration", idle=True)
def hold(fight: Fight[Character], act: Act[Character]) -> None:
    """Leave the Melee Action uncommitted, for a later Round or for a foe who Maneuvers in."""
    fight.emit(HeldBack(act.actor.id, minor=is_alone(fight) or not fight.can_act(act.actor)))


@rules.step()
def is_interrupted(fight: Fight[Character], who: Character) -> bool:
    """A character who is Dazed or Downed before its declared action comes up loses it."""
    if fight.option(interrupts):
        return who.dazed or not who.standing
    return has_left(who)
