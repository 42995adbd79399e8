"""Hurting, healing, saving and fleeing, for house rules. The game has none, so all are assumed."""

from affray import (
    SAVE,
    Fight,
    Fled,
    Health,
    Rose,
    Save,
    SavingThrow,
    Sum,
    Terms,
    combine,
    plus,
    saving_by,
)
from affray_melee_phase.combatant import DOWNING_WOUNDS, Character
from affray_melee_phase.events.conditions import (
    Healed,
    HitPointsCounted,
    Roused,
    SaveRolled,
    StaminaChanged,
)
from affray_melee_phase.events.movement import Bolted
from affray_melee_phase.registry import rules
from affray_melee_phase.rules.attacks import Blow
from affray_melee_phase.rules.bonuses import on_a_dr
from affray_melee_phase.rules.damage import wound
from affray_melee_phase.rules.dice import Roll, roll_dr
from affray_melee_phase.rules.movement import free_attack
from affray_melee_phase.rules.zones import controllers
from affray_melee_phase.state import Flight

_HP_PER_WOUND = 4


save_bonus = rules.value(
    "save_bonus", Character, "What is added to the DR for a save.", tags=("vigor", "level")
)


def _hp_per_wound(who: Character) -> int:
    """What a Wound or a point of Stamina is worth. Each point of Frailty halves it."""
    return max(1, _HP_PER_WOUND // (1 << who.frailty))


def full_hp(who: Character) -> int:
    return (DOWNING_WOUNDS + who.stamina + who.stamina_lost) * _hp_per_wound(who)


def _odd_hp(who: Character) -> int:
    """Healing that was carried over is void if the GM has since made it whole."""
    return who.odd_hp if who.wounds or who.stamina_lost else min(0, who.odd_hp)


def _missing_hp(who: Character) -> int:
    return (who.wounds + who.stamina_lost) * _hp_per_wound(who) - _odd_hp(who)


def _share(who: Character) -> float:
    return 1 - _missing_hp(who) / full_hp(who) if who.standing or who.fled else 0


def _count(fight: Fight[Character], who: Character, change: int) -> int:
    """How many Wounds' worth a change of hit points comes to. The rest is carried over."""
    total, worth = _odd_hp(who) + change, _hp_per_wound(who)
    whole = abs(total) // worth
    odd = total - whole * worth if total > 0 else total + whole * worth
    fight.emit(HitPointsCounted(who.id, change, odd))
    return whole


def _hurt(fight: Fight[Character], who: Character, amount: int) -> None:
    """Stamina is lost first, and then Wounds are taken. It is no blow, so it does not Daze."""
    whole = _count(fight, who, -amount)
    if spent := min(whole, who.stamina):
        fight.emit(StaminaChanged(who.id, who.stamina - spent))
    for _ in range(min(whole - spent, DOWNING_WOUNDS)):
        if who.standing:
            fight.run(wound, who)


def _heal(fight: Fight[Character], who: Character, amount: int) -> None:
    """The Wound heals first, and then Stamina comes back."""
    whole = _count(fight, who, min(amount, _missing_hp(who)))
    if whole and who.wounds:
        fight.emit(Healed(who.id))
        whole -= 1
    if whole:
        fight.emit(StaminaChanged(who.id, who.stamina + whole))


def revive(fight: Fight[Character], who: Character, amount: int) -> None:
    """It gets up with just so many hit points, and with no Daze."""
    last = _hp_per_wound(who)
    fight.emit(Rose(who.id))
    odd = min(0, amount - last)
    fight.refit(who, wounds=1, stamina=0, stamina_lost=who.max_stamina, odd_hp=odd)
    if who.dazed:
        fight.emit(Roused(who.id, minor=True))
    if amount > last:
        _heal(fight, who, amount - last)


def bonus_to_save(fight: Fight[Character], save: Save[Character]) -> Sum:
    """Its own bonus, and a house rule's `SAVE`, which may depend on what it is against."""
    own = fight.value(save_bonus, save.actor)
    shared = on_a_dr(fight.terms(SAVE, SavingThrow(save.actor, save.against)))
    return Sum(own.total + combine(shared).total, (*own.terms, *shared))


@rules.step()
def make_save(fight: Fight[Character], save: Save[Character]) -> bool:
    """A save succeeds if a DR and its bonus come to more than 0."""
    who, bonus = save.actor, bonus_to_save(fight, save)
    roll = fight.run(roll_dr, Roll(who, "save", needs=1 - bonus.total))
    success = roll + bonus.total > 0
    fight.emit(SaveRolled(who.id, save.against, roll, bonus, success))
    return success


@rules.modifier(save_bonus)
def hardiness(fight: Fight[Character], who: Character) -> Terms:
    """Vigor and half of Level, rounded up, less 3."""
    return (
        plus(who.vigor, "Vigor", "vigor"),
        plus((who.level + 1) // 2, "half of Level", "level"),
        plus(-3, "difficulty"),
    )


def _flee(fight: Fight[Character], who: Character) -> None:
    """Each foe that controls its hex gets a free attack, as on one who walks away."""
    # A house rule that makes the hurt flee asks again when one of those attacks hits.
    if fight.get(Flight, who.id).begun:
        return
    fight.emit(Bolted(who.id))
    for foe in controllers(fight, who, who.at):
        if who.standing and foe.standing:
            fight.run(free_attack, Blow(foe, who))
    if who.standing:
        fight.emit(Fled(who.id))


HEALTH = Health(_share, _hurt, _heal, saving_by(make_save), _flee)
