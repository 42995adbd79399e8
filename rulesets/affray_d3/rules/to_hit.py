"""What is added to an attack roll."""

from affray import Fight, Terms, plus
from affray_d3.combatant import Fighter
from affray_d3.ground import feet_between
from affray_d3.registry import rules
from affray_d3.rules.subjects import Attack

attack_bonus = rules.value("attack_bonus", Attack, "What is added to the d20.", "printed")

_UNPROFICIENT = plus(-2, "not proficient", "proficiency")
_IMPROVISED = plus(-2, "improvised weapon", "proficiency")
_FROM_BEHIND = plus(2, "from behind", "position")
_AT_THE_FLEEING = plus(4, "fleeing target", "position")
_UNAWARE = plus(2, "back stab by surprise", "position")
_CHARGING = plus(2, "charging", "charge")
_MEDIUM_RANGE = plus(-2, "medium range", "range")
_LONG_RANGE = plus(-5, "long range", "range")


@rules.modifier(attack_bonus, "printed")
def strength_to_hit(fight: Fight[Fighter], attack: Attack) -> Terms:
    """Strength counts in melee, with natural weapons too."""
    if attack.actor.strength_to_hit and attack.manner != "missile":
        return plus(attack.actor.strength_to_hit, "Strength", "strength")
    return None


@rules.modifier(attack_bonus)
def magic_to_hit(fight: Fight[Fighter], attack: Attack) -> Terms:
    """A magic weapon adds its bonus."""
    return plus(attack.weapon.bonus, "magic weapon", "magic") if attack.weapon.bonus else None


@rules.modifier(attack_bonus, "printed")
def proficiency(fight: Fight[Fighter], attack: Attack) -> Terms:
    """-2 with an improvised weapon, or with one that the fighter is not trained in."""
    if attack.weapon.proficient:
        return None
    return _IMPROVISED if attack.weapon.kind == "improvised" else _UNPROFICIENT


@rules.modifier(attack_bonus)
def handedness(fight: Fight[Fighter], attack: Attack) -> Terms:
    """Two weapons are at -2 and -4, and the off hand alone at -2. Dexterity can offset that."""
    if attack.hand != "only":
        penalty, why = (-2, "two weapons") if attack.hand == "primary" else (-4, "second weapon")
    elif attack.actor.off_hand and attack.weapon.kind not in ("bow", "spell"):
        penalty, why = -2, "off hand"
    else:
        return None
    return plus(min(penalty + attack.actor.reaction, 0), why, "hand")


@rules.modifier(attack_bonus, "printed")
def from_behind(fight: Fight[Fighter], attack: Attack) -> Terms:
    """+2 from the rear, or +4 at one who flees; and 2 more to back stab the surprised."""
    if attack.manner == "fleeing":
        return _AT_THE_FLEEING
    if attack.facing != "rear":
        return None
    unaware = attack.back_stab and attack.target.surprised
    return (_FROM_BEHIND, _UNAWARE) if unaware else _FROM_BEHIND


@rules.modifier(attack_bonus)
def momentum(fight: Fight[Fighter], attack: Attack) -> Terms:
    """+2 at the end of a charge."""
    return _CHARGING if attack.manner in ("charge", "overbear") else None


@rules.modifier(attack_bonus)
def missile_range(fight: Fight[Fighter], attack: Attack) -> Terms:
    """-2 at medium range and -5 at long, measured from centre to centre."""
    if attack.manner != "missile" or attack.weapon.ranges is None:
        return None
    short, medium, _ = attack.weapon.ranges
    feet = feet_between(attack.actor.at, attack.target.at)
    if feet <= short:
        return None
    return _MEDIUM_RANGE if feet <= medium else _LONG_RANGE
