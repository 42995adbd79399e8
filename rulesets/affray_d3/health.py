"""What health, saves and flight mean here, for house rules. Hit points are taken as they come."""

from affray import (
    SAVE,
    Fight,
    Fled,
    Health,
    Save,
    SavingThrow,
    Sum,
    Terms,
    as_additions,
    class_save_bonus,
    plus,
    saving_by,
)
from affray_d3.combatant import Fighter
from affray_d3.events.attacks import HitPointsSet
from affray_d3.events.positions import Withdrew
from affray_d3.registry import rules
from affray_d3.rules.damage import wound
from affray_d3.rules.withdrawal import Withdrawal, break_off

SAVE_BELOW_THAC0 = 6


save_bonus = rules.value(
    "save_bonus",
    Save,
    "What is added to a save's d20, to reach THAC0 less 6.",
    tags=["magic", "class"],
)


@rules.modifier(save_bonus)
def protection_to_save(fight: Fight[Fighter], save: Save[Fighter]) -> Terms:
    """A ring of protection or the like adds its bonus."""
    bonus = save.actor.defenses.protection
    return plus(bonus, "protection", "magic") if bonus else None


@rules.modifier(save_bonus)
def class_to_save(fight: Fight[Fighter], save: Save[Fighter]) -> Terms:
    """A class adds its difference from the saves of the fighter that it attacks as."""
    return class_save_bonus(save, save.actor.profile.block.fighter_level)


@rules.modifier(save_bonus)
def shared_save(fight: Fight[Fighter], save: Save[Fighter]) -> Terms:
    """`SAVE` adds to the d20, point for point."""
    return as_additions(fight.terms(SAVE, SavingThrow(save.actor, save.against)))


def _share(fighter: Fighter) -> float:
    return fighter.hp / fighter.max_hp


def _hurt(fight: Fight[Fighter], fighter: Fighter, hp: int) -> None:
    left = max(fighter.hp - hp, 0)
    text = f"{fighter.name} loses {hp} hp ({left} left)."
    wound(fight, fighter, HitPointsSet(fighter.id, left, text=text))


def _heal(fight: Fight[Fighter], fighter: Fighter, hp: int) -> None:
    healed = min(fighter.hp + hp, fighter.max_hp)
    text = f"{fighter.name} regains {healed - fighter.hp} hp, and has {healed}."
    fight.emit(HitPointsSet(fighter.id, healed, text=text))


def needed_to_save(fighter: Fighter, bonus: Sum) -> int:
    return min(max(fighter.thac0 - SAVE_BELOW_THAC0 - bonus.total, 2), 20)


@rules.step()
def make_save(fight: Fight[Fighter], save: Save[Fighter]) -> bool:
    """A d20 and its bonus must reach THAC0 less 6. A 20 saves, and a 1 fails."""
    fighter = save.actor
    natural = fight.roll(fighter, "1d20", "save")
    needed = needed_to_save(fighter, fight.value(save_bonus, save))
    verb = "saves" if natural >= needed else "fails a save"
    fight.note(
        fighter, f"{fighter.name} {verb} against {save.against} ({natural}, needing {needed})."
    )
    return natural >= needed


def _flee(fight: Fight[Fighter], fighter: Fighter) -> None:
    """It draws the free attacks of one who runs. That it is then gone at once is ours."""
    if fighter.engaged:
        fight.emit(Withdrew(fighter.id, "flee", "away", running=True))
        break_off(fight, Withdrawal(fighter, "flee"))
    if fighter.standing and fight.can_move(fighter):  # A parting blow may have paralysed it.
        fight.emit(Fled(fighter.id))


HEALTH = Health(_share, _hurt, _heal, saving_by(make_save), _flee)
