"""What the GM may set by hand."""

from typing import Annotated

from msgspec import Meta

from affray import DescendingAC, Fell, Fight, GearName, refit_like
from affray_melee_phase.combatant import DOWNING_WOUNDS, Character, Direction, Stamina
from affray_melee_phase.events.conditions import (
    Dazed,
    Downed,
    Healed,
    Held,
    Roused,
    StaminaChanged,
    Wounded,
)
from affray_melee_phase.events.movement import Faced
from affray_melee_phase.gear import OF_A_WEAPON
from affray_melee_phase.registry import rules

_OF_ARMOR = ("protection", "helmet", "shield", "defense")


@rules.correction("wounds", Annotated[int, Meta(ge=0, le=DOWNING_WOUNDS)])
def correct_wounds(fight: Fight[Character], who: Character, wounds: int) -> None:
    """Set a character's Wounds: 0, 1, or 2 for Downed."""
    if wounds == DOWNING_WOUNDS:
        fight.emit(Downed(who.id))
        if who.standing:
            fight.emit(Fell(who.id))
    else:
        fight.emit(Wounded(who.id) if wounds else Healed(who.id))


@rules.correction("stamina", Stamina, maximum="max_stamina")
def correct_stamina(fight: Fight[Character], who: Character, stamina: int) -> None:
    """Set how much damage a character can still shrug off."""
    fight.emit(StaminaChanged(who.id, stamina))


@rules.correction("max_stamina", Stamina)
def correct_max_stamina(fight: Fight[Character], who: Character, most: int) -> None:
    """Set the most Stamina that a character can have. Raising it restores none."""
    left = min(who.stamina, most)
    fight.refit(who, stamina=left, stamina_lost=most - left)


@rules.correction("weapon", GearName)
def correct_weapon(fight: Fight[Character], who: Character, weapon: str) -> None:
    """Hand a character a weapon. It replaces a stat block's attacks, but not its Melee Actions."""
    refit_like(fight, who, fight.with_gear(who, weapon=weapon), OF_A_WEAPON)


@rules.correction("armor", GearName)
def correct_armor(fight: Fight[Character], who: Character, armor: str) -> None:
    """Put a character in other armour, or `none`. A stat block's armour class no longer counts."""
    refit_like(fight, who, fight.with_gear(who, armor=armor), _OF_ARMOR)


@rules.correction("ac", DescendingAC)
def correct_ac(fight: Fight[Character], who: Character, ac: int) -> None:
    """These rules have no armour class, so it is converted, as in a stat block, with any shield."""
    refit_like(fight, who, fight.with_gear(who, ac=ac), _OF_ARMOR)
    fight.note(
        who,
        f"Armour class {ac} comes to Protection {who.protection} and helmet {who.helmet}, "
        "with no separate shield.",
    )


@rules.correction("dazed", bool)
def correct_dazed(fight: Fight[Character], who: Character, dazed: bool) -> None:
    """Daze a character, or end its Daze."""
    fight.emit(Dazed(who.id) if dazed else Roused(who.id))


@rules.correction("held", bool)
def correct_held(fight: Fight[Character], who: Character, held: bool) -> None:
    """Hold a character until the end of the next Turn, or free it."""
    through = fight.round + 1 if held else fight.round - 1
    fight.emit(Held(who.id, through))


@rules.correction("facing", Direction)
def correct_facing(fight: Fight[Character], who: Character, facing: Direction) -> None:
    """Turn a character to face east, southeast, southwest, west, northwest or northeast."""
    fight.emit(Faced(who.id, facing))
