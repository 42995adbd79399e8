"""The values that every rule set shares, in this game's terms. Their points are already its own."""

from collections.abc import Sequence

from msgspec.structs import replace

from affray import (
    ATTACK,
    DAMAGE,
    DEFENSE,
    Fight,
    Scored,
    Sum,
    Swing,
    Term,
    Terms,
    at_least,
    combine,
)
from affray_d3.combatant import Fighter
from affray_d3.registry import rules
from affray_d3.rules.damage import damage
from affray_d3.rules.subjects import Attack, Hit
from affray_d3.rules.to_hit import attack_bonus

_STAGES = ("add", "suppress", "multiply", "override", "at_least", "at_most")
_NO_LESS_THAN_NONE = at_least(0, "harm does not heal")


def swing_of(attack: Attack) -> Swing:
    """The attack with its weapon's name in the catalogue, however that weapon is being used."""
    actor, weapon = attack.actor, attack.weapon
    name = weapon.name.removeprefix("thrown ")
    if weapon.kind == "fist" and name == "fist":
        name = "unarmed"
    elif weapon == actor.other_mode:
        name = actor.weapon.name
    return Swing(actor, attack.target, name, attack.manner in ("missile", "area"))


def as_additions(terms: Sequence[Term]) -> list[Term]:
    """Each term as what it adds to the total, so that it leaves any other terms alone."""
    staged = sorted(terms, key=lambda term: _STAGES.index(term.operation))
    additions, before = [], 0
    for count, term in enumerate(staged, 1):
        total = combine(staged[:count]).total
        if term.operation == "add" and term.amount == total - before and not term.suppressed:
            additions.append(term)
        elif total != before:
            additions.append(Term(total - before, term.label, rule=term.rule))
        before = total
    return additions


@rules.modifier(attack_bonus)
def shared_attack(fight: Fight[Fighter], attack: Attack) -> Terms:
    """`ATTACK` adds to the d20, point for point."""
    return as_additions(fight.terms(ATTACK, swing_of(attack))) if fight.modified(ATTACK) else None


@rules.modifier(attack_bonus)
def shared_defense(fight: Fight[Fighter], attack: Attack) -> Terms:
    """`DEFENSE` comes off the d20. On armour class, which stops at 10, a penalty could be lost."""
    if not fight.modified(DEFENSE):
        return None
    return [
        replace(term, amount=-term.amount, label=f"{term.label} (the target's defence)", tags=())
        for term in as_additions(fight.terms(DEFENSE, swing_of(attack)))
    ]


@rules.modifier(damage)
def shared_damage(fight: Fight[Fighter], hit: Hit) -> Terms:
    """`DAMAGE` counts as it is given. A blast or a bolt is no attack, and does not gain it."""
    if not fight.modified(DAMAGE) or (hit.attack.weapon.kind == "spell" and not hit.natural):
        return None
    swing = swing_of(hit.attack)
    scored = Scored(hit.actor, hit.target, swing.weapon, swing.ranged, hit.natural)
    return fight.terms(DAMAGE, scored)


def after_harm(fight: Fight[Fighter], attack: Attack, dealt: Sum) -> Sum:
    """What `HARM` leaves of finished damage, which may be nothing."""
    if not (terms := fight.harm_terms(swing_of(attack))):
        return dealt
    left = combine([*as_additions(dealt.terms), *terms])
    return left if left.total >= 0 else combine([*left.terms, _NO_LESS_THAN_NONE])
