"""The Sucker Punch and the Sneak Attack, which are settled by checks and not by cards."""

from affray import GM, Act, Confirm, Fight, Record
from affray_versus.combatant import Fighter
from affray_versus.events.ambushes import Ambushed, Foiled
from affray_versus.ground import foes_in_range, in_range
from affray_versus.registry import rules
from affray_versus.rules.checks import Check, make_check
from affray_versus.rules.damage import Blow, deal_damage, pass_out
from affray_versus.rules.declarations import attack, declare
from affray_versus.tables import UNARMED, Rung, sneak_ladder

_WIDEST_MARGIN = 3


class Ambush(Record):
    """A Sucker Punch or a Sneak Attack. `weapon` names the row of the table that it uses."""

    actor: Fighter
    target: Fighter
    weapon: str


def _off_guard(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """Neither the attacker nor the defender may be in combat already."""
    if fighter.in_combat:
        return []
    return [foe for foe in foes_in_range(fight, fighter) if not foe.in_combat]


def _may_sneak(fight: Fight, fighter: Fighter) -> bool:
    return fighter.weapon != UNARMED and bool(_off_guard(fight, fighter))


@rules.action(
    declare, "printed", targets=_off_guard, asks="target", prompt="Against whom?", attack=True
)
def sucker_punch(fight: Fight, act: Act[Fighter]) -> None:
    """Strike unarmed at a foe, while neither of you is in combat yet."""
    if act.target in _off_guard(fight, act.actor):
        fight.run(spring_ambush, Ambush(act.actor, act.target, UNARMED))


@rules.action(
    declare,
    "printed",
    legal=_may_sneak,
    targets=_off_guard,
    asks="target",
    prompt="Against whom?",
    attack=True,
)
def sneak_attack(fight: Fight, act: Act[Fighter]) -> None:
    """Strike with an unseen weapon, while neither of you is in combat yet. If the weapon has
    been seen, this is an ordinary attack.
    """
    ambush = Ambush(act.actor, act.target, act.actor.weapon)
    if act.target in _off_guard(fight, act.actor) and fight.run(weapon_unseen, ambush):
        fight.run(spring_ambush, ambush)
    else:
        fight.run(attack, Act(attack, act.actor, act.target))


@rules.step()
def weapon_unseen(fight: Fight, ambush: Ambush) -> bool:
    """A surprised defender has not seen the weapon. For any other, the GM rules."""
    prompt = f"Has {ambush.actor.name} kept the weapon out of {ambush.target.name}'s sight?"
    return ambush.target.surprised or fight.ask(GM, Confirm(prompt, default=False, id="unseen"))


@rules.step("printed")
def contest_ambush(fight: Fight, ambush: Ambush) -> int:
    """The attacker's Care Check less the defender's Observation, for which no die is unlocked."""
    care = fight.run(make_check, Check(ambush.actor, "care", "sweat"))
    observation = Check(ambush.target, "observation", "tears", may_unlock=False)
    return care - fight.run(make_check, observation)


@rules.step("printed")
def spring_ambush(fight: Fight, ambush: Ambush) -> None:
    """The margin between the two checks says who hits, and how hard. A tie is unsuccessful."""
    attacker, defender = ambush.actor, ambush.target
    if not in_range(fight, attacker, defender):
        return
    fight.emit(Ambushed(attacker.id, defender.id, armed=ambush.weapon != UNARMED))
    margin = fight.run(contest_ambush, ambush)
    rung = _rung(fight, margin)
    if rung.hitter == "attacker":
        blow = Blow(attacker, defender, ambush.weapon, rung.damage)
    else:
        fight.emit(Foiled(attacker.id, defender.id))
        blow = Blow(defender, attacker, defender.weapon, rung.damage)
    if rung.hitter != "nobody" and in_range(fight, attacker, defender):
        fight.run(deal_damage, blow)
        fight.run(pass_out, blow.target)


def _rung(fight: Fight, margin: int) -> Rung:
    if not margin:
        return Rung("nobody")
    outcome = "win" if margin > 0 else "loss"
    return fight.table(sneak_ladder)[f"{outcome} by {min(abs(margin), _WIDEST_MARGIN)}"]
