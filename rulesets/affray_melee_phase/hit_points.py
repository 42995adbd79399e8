"""What Wounds and Stamina are worth in hit points, which the game itself does not have."""

from affray import Record
from affray_melee_phase.combatant import Character

_USUAL_WOUND = 4
_STAMINA = 4
_MOST_WITHOUT_STAMINA = 12


class Worth(Record):
    """In hit points: a point of Stamina, and the first and second Wound."""

    stamina: int
    wounds: tuple[int, int]


def worth_of(who: Character) -> Worth:
    """A stat block keeps its own hit points: the Wounds share what Stamina does not stand for."""
    hp, most = who.profile.block.hp, who.profile.block.max_hp
    if hp is None:
        each = max(1, _USUAL_WOUND >> who.frailty)
        return Worth(each, (each, each))
    rest = max(min(hp, _MOST_WITHOUT_STAMINA), hp - _STAMINA * who.max_stamina)
    if most and 2 * hp <= most:
        # It began Wounded, so all that it had left was the second Wound.
        return Worth(_STAMINA, (rest, rest))
    return Worth(_STAMINA, (rest - rest // 2, max(1, rest // 2)))


def most_stamina(hp: int) -> int:
    """The most that so many hit points can stand for, once the Wounds have had their share."""
    return max(hp - _MOST_WITHOUT_STAMINA, 0) // _STAMINA


def full_hp(who: Character) -> int:
    worth = worth_of(who)
    return sum(worth.wounds) + who.max_stamina * worth.stamina


def odd_hp(who: Character) -> int:
    """What is carried over. Healing is void once the GM has mended what it was going toward."""
    if who.wounds or who.odd_hp <= 0:
        return who.odd_hp
    return who.odd_hp if who.stamina_lost and who.odd_hp < worth_of(who).stamina else 0


def missing_hp(who: Character) -> int:
    worth = worth_of(who)
    return sum(worth.wounds[: who.wounds]) + who.stamina_lost * worth.stamina - odd_hp(who)
