"""Rolling an attack, and making several at once."""

from affray import Fight, Record, Terms, plus
from affray_melee_phase.combatant import Character
from affray_melee_phase.events.attacks import Harried, Hit, Missed, RollsEnded
from affray_melee_phase.registry import rules
from affray_melee_phase.rules.arcs import ARC_BONUS, arc_of
from affray_melee_phase.rules.damage import Harm, Impact, roll_damage, take_damage
from affray_melee_phase.rules.dice import Roll, roll_dr
from affray_melee_phase.rules.reach import weapon_fit
from affray_melee_phase.state import Declaration, Simultaneous, has_left, is_held

_FIT_TERMS = {
    "too long": plus(-1, "weapon too long", "reach"),
    "one short": plus(-2, "weapon one hex short", "reach"),
}


class Blow(Record):
    """One attack on one character. Give it a `roll` to use a DR that has already been made."""

    actor: Character
    target: Character
    roll: int | None = None


class Aftermath(Record):
    """An attack whose step is over: whether it hurt its target, and whether the step hurt back."""

    actor: Character
    target: Character
    target_hurt: bool
    actor_hurt: bool


pile_on = rules.option(
    "pile_on", False, "An attack rolled earlier in the same step counts as an earlier attack."
)
attack_bonus = rules.value("attack_bonus", Blow, "What is added to an attack's DR.", "companion")
melee_defense = rules.value(
    "melee_defense", Blow, "What an attack has to beat.", "companion", about="target"
)


@rules.step("companion")
def strike(fight: Fight[Character], blow: Blow) -> None:
    """Roll an attack, and its damage if the Attack Result is above 0. The damage takes effect with
    the rest of the step, or at once if the attack is in none.
    """
    who, target, roll = blow.actor, blow.target, blow.roll
    if has_left(who) or not target.standing:
        return
    bonus, defense = fight.value(attack_bonus, blow), fight.value(melee_defense, blow)
    if roll is None:
        roll = fight.run(roll_dr, Roll(who, "attack", needs=defense.total - bonus.total + 1))
    result = roll + bonus.total - defense.total
    if result > 0:
        damage = fight.run(roll_damage, Impact(who, target, result, roll))
        fight.emit(Hit(who.id, target.id, roll, bonus, defense, result, damage))
    else:
        fight.emit(Missed(who.id, target.id, roll, bonus, defense, result))
    if not fight.get(Simultaneous).open:
        apply_effects(fight)


def apply_effects(fight: Fight[Character]) -> None:
    """Every attack that has been rolled takes effect, in the order of the rolls."""
    rolled = fight.get(Simultaneous).rolled
    fight.emit(RollsEnded())
    rolls_that_hurt, hurt = set(), set()
    for index, attack in enumerate(rolled):
        if attack.damage and (target := fight[attack.target]).standing:
            before = target.dazed, target.wounds, target.standing
            fight.run(take_damage, Harm(fight[attack.who], target, attack.damage))
            if before != (target.dazed, target.wounds, target.standing):
                rolls_that_hurt.add(index)
                hurt.add(attack.target)
    for index, attack in enumerate(rolled):
        who, target = fight[attack.who], fight[attack.target]
        target_hurt, actor_hurt = index in rolls_that_hurt, attack.who in hurt
        fight.run(conclude_attack, Aftermath(who, target, target_hurt, actor_hurt))


@rules.step()
def conclude_attack(fight: Fight[Character], aftermath: Aftermath) -> None:
    """Once all of a step's damage has taken effect, each attack counts as an earlier attack."""
    target = aftermath.target
    if target.standing:
        fight.emit(Harried(target.id, target.times_attacked + 1))


@rules.modifier(attack_bonus, "companion")
def prowess(fight: Fight[Character], blow: Blow) -> Terms:
    """The attacker's Vigor and Weapon Skill, and the weapon's own bonus."""
    who = blow.actor
    own = plus(who.vigor, "Vigor", "vigor"), plus(who.skill, "Weapon Skill", "skill")
    return (*own, plus(who.attack, "weapon attack", "weapon")) if who.attack else own


@rules.modifier(attack_bonus, "companion")
def flank_or_rear(fight: Fight[Character], blow: Blow) -> Terms:
    """+1 from the target's flank, and +3 from its rear."""
    arc = arc_of(blow.target.at, blow.target.facing, blow.actor.at)
    return None if arc == "front" else plus(ARC_BONUS[arc], arc, "arc")


@rules.modifier(attack_bonus, "companion")
def earlier_attacks(fight: Fight[Character], blow: Blow) -> Terms:
    """Every attack that the target has already faced this Turn gives +1."""
    earlier = blow.target.times_attacked
    if fight.option(pile_on):
        earlier += sum(each.target == blow.target.id for each in fight.get(Simultaneous).rolled)
    return plus(earlier, "earlier attacks", "harried") if earlier else None


@rules.modifier(attack_bonus, "companion")
def wounded_attacker(fight: Fight[Character], blow: Blow) -> Terms:
    """-1 if Wounded."""
    return plus(-1, "Wounded", "wounded") if blow.actor.wounds else None


@rules.modifier(attack_bonus, "companion")
def suboptimal_reach(fight: Fight[Character], blow: Blow) -> Terms:
    """-1 if the weapon is too long, and -2 if it is one hex short."""
    return _FIT_TERMS.get(weapon_fit(blow.actor, blow.target.at))


@rules.modifier(melee_defense, "companion")
def guard(fight: Fight[Character], blow: Blow) -> Terms:
    """Vigor and Weapon Skill, or Evasion if unarmed or if the attacker is inside the weapon."""
    who = blow.target
    vigor = plus(who.vigor, "Vigor", "vigor")
    if who.armed and weapon_fit(who, blow.actor.at) != "too long":
        return vigor, plus(who.skill, "Weapon Skill", "skill")
    return vigor, plus(who.evasion, "Evasion", "evasion")


@rules.modifier(melee_defense, "companion")
def shield_or_weapon(fight: Fight[Character], blow: Blow) -> Terms:
    """A shield's bonus or, with no shield, the weapon's defense at any distance."""
    who = blow.target
    if who.shield:
        return plus(who.shield, "shield", "shield")
    return plus(who.defense, "weapon defense", "weapon") if who.defense else None


@rules.modifier(melee_defense, "printed")
def defending(fight: Fight[Character], blow: Blow) -> Terms:
    """+2 while Defending."""
    declared = fight.get(Declaration, blow.target.id)
    return plus(2, "Defending", "defending") if declared.defending else None


@rules.modifier(melee_defense, "companion")
def dazed_defender(fight: Fight[Character], blow: Blow) -> Terms:
    """-1 if Dazed."""
    return plus(-1, "Dazed", "dazed") if blow.target.dazed else None


@rules.modifier(melee_defense, "companion")
def wounded_defender(fight: Fight[Character], blow: Blow) -> Terms:
    """-1 if Wounded."""
    return plus(-1, "Wounded", "wounded") if blow.target.wounds else None


@rules.modifier(melee_defense)
def held_defender(fight: Fight[Character], blow: Blow) -> Terms:
    """-2 while a Grapple holds."""
    return plus(-2, "held", "held") if is_held(fight, blow.target) else None
