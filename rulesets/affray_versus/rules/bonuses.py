"""What house rules' bonuses come to. The game has no d20 and no hit points, so all is assumed."""

from math import copysign

from msgspec.structs import replace

from affray import Fight, Sum, Swing, Term
from affray_versus.combatant import ADULT_HP, ADULT_LIFE, Fighter, Pool
from affray_versus.events.attacks import Swayed
from affray_versus.tables import UNARMED

# Half of all saves fail, so to overturn one in ten is a point of a d20. A point counts for more in
# an attack, as it does against armour, and the d6 is measured to match.
LUCK_DIE, SAVE_LUCK_DIE = 6, 10
_NO_DEFENSE = Sum(0)


def swayed(
    fight: Fight,
    who: Fighter,
    what: str,
    bonus: Sum,
    defense: Sum = _NO_DEFENSE,
    *,
    succeeds: bool,
    die: int = LUCK_DIE,
) -> bool:
    """Whether it succeeds in the end. Each point of a bonus has one face of the die to rescue a
    failure, and each point of a penalty to spoil a success.
    """
    edge = bonus.total - defense.total
    if not edge or succeeds == (edge > 0):
        return succeeds
    roll = fight.roll(who, f"1d{die}", "luck")
    overturned = roll <= abs(edge)
    if overturned:
        verb = "spoils" if succeeds else "rescues"
    else:
        verb = "does not spoil" if succeeds else "does not rescue"
    text = f"Luck at {edge:+} {verb} {who.name}'s {what} ({roll} on a d{die})."
    fight.emit(Swayed(who.id, bonus, defense, roll, overturned, text=text))
    return succeeds != overturned


def in_life_force(terms: list[Term], pool: Pool) -> list[Term]:
    """Terms in hit points, at the default adult's rate, which is the scale of the weapon table."""
    rate = ADULT_LIFE[pool] / ADULT_HP
    return [
        term
        if term.operation == "multiply"
        else replace(term, amount=int(term.amount * rate + copysign(0.5, term.amount)))
        for term in terms
    ]


def swing_of(fight: Fight, actor: Fighter, target: Fighter, row: str) -> Swing:
    """An attack with a row of the weapon table, as house rules see it."""
    return Swing(actor, target, _neutral_name(fight, actor, row))


def _neutral_name(fight: Fight, fighter: Fighter, row: str) -> str:
    if row == fighter.weapon and fighter.routine and fighter.routine.names:
        return fighter.routine.names[0]
    return UNARMED if row == UNARMED else _carried(fight, fighter)


def _carried(fight: Fight, fighter: Fighter) -> str:
    """The first melee weapon carried, or else whatever is in hand."""
    names = (fighter.profile.weapon, *fighter.profile.sidearms)
    melee = (
        name for name in names if name != UNARMED and "missile" not in fight.kinds_of(fighter, name)
    )
    return next(melee, names[0])
