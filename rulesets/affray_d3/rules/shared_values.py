"""The values that every rule set shares, in this game's terms. Their points are already its own."""

from affray import (
    ATTACK,
    DAMAGE,
    DEFENSE,
    Fight,
    Scored,
    Swing,
    Term,
    Terms,
    as_additions,
    defense_to_hit,
)
from affray_d3.combatant import Fighter
from affray_d3.registry import rules
from affray_d3.rules.damage import damage
from affray_d3.rules.subjects import Attack, Hit
from affray_d3.rules.to_hit import attack_bonus


def swing_of(attack: Attack) -> Swing:
    """The attack with its weapon's name in the catalogue, however that weapon is being used."""
    actor, weapon = attack.actor, attack.weapon
    name = weapon.name.removeprefix("thrown ")
    if weapon.kind == "fist" and name == "fist":
        name = "unarmed"
    elif weapon == actor.other_mode:
        name = actor.weapon.name
    return Swing(actor, attack.target, name, attack.manner in ("missile", "area"))


def _one_plus(attack: Attack, terms: list[Term]) -> list[Term]:
    """A weapon's own `bonus` takes the place of any plus that its name has."""
    if not attack.weapon.bonus:
        return terms
    return [each for each in terms if "magic weapon" not in each.tags]


@rules.modifier(attack_bonus)
def shared_attack(fight: Fight[Fighter], attack: Attack) -> Terms:
    """`ATTACK` adds to the d20, point for point."""
    if not fight.modified(ATTACK):
        return None
    return as_additions(_one_plus(attack, fight.terms(ATTACK, swing_of(attack))))


@rules.modifier(attack_bonus)
def shared_defense(fight: Fight[Fighter], attack: Attack) -> Terms:
    """`DEFENSE` comes off the d20. On armour class, which stops at 10, a penalty could be lost."""
    if not fight.modified(DEFENSE):
        return None
    worn = attack.target.defenses
    own = {"magic armour": worn.armor_bonus, "magic shield": worn.shield_bonus}
    return defense_to_hit(fight, swing_of(attack), *filter(own.get, own))


@rules.modifier(damage)
def shared_damage(fight: Fight[Fighter], hit: Hit) -> Terms:
    """`DAMAGE` counts as it is given. A blast or a bolt is no attack, and does not gain it."""
    if not fight.modified(DAMAGE) or (hit.attack.weapon.kind == "spell" and not hit.natural):
        return None
    swing = swing_of(hit.attack)
    scored = Scored(hit.actor, hit.target, swing.weapon, swing.ranged, hit.natural)
    return _one_plus(hit.attack, fight.terms(DAMAGE, scored))
