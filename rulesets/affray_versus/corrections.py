"""What the GM may set by hand during play."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from affray import DescendingAC, Fight, GearName, refit_like
from affray_versus.combatant import Fighter, Pool
from affray_versus.events.damage import StatSet
from affray_versus.registry import rules
from affray_versus.rules.damage import pass_out
from affray_versus.tables import Amount, weapons

_Life = Annotated[int, Meta(ge=-10_000, le=10_000)]
_FullLife = Annotated[int, Meta(ge=1, le=10_000)]


@rules.correction("blood", _Life, maximum="max_blood")
def correct_blood(fight: Fight, fighter: Fighter, blood: int) -> None:
    """Set a fighter's Blood. At 0 or below it falls."""
    _set_pool(fight, fighter, "blood", blood)


@rules.correction("sweat", _Life, maximum="max_sweat")
def correct_sweat(fight: Fight, fighter: Fighter, sweat: int) -> None:
    """Set a fighter's Sweat. At 0 or below it falls."""
    _set_pool(fight, fighter, "sweat", sweat)


@rules.correction("tears", _Life, maximum="max_tears")
def correct_tears(fight: Fight, fighter: Fighter, tears: int) -> None:
    """Set a fighter's Tears. At 0 or below it falls."""
    _set_pool(fight, fighter, "tears", tears)


@rules.correction("max_blood", _FullLife)
def correct_max_blood(fight: Fight, fighter: Fighter, most: int) -> None:
    """Set the most Blood that a fighter can have. Raising it restores none."""
    fight.refit(fighter, max_blood=most, blood=min(fighter.blood, most))


@rules.correction("max_sweat", _FullLife)
def correct_max_sweat(fight: Fight, fighter: Fighter, most: int) -> None:
    """Set the most Sweat that a fighter can have. Raising it restores none."""
    fight.refit(fighter, max_sweat=most, sweat=min(fighter.sweat, most))


@rules.correction("max_tears", _FullLife)
def correct_max_tears(fight: Fight, fighter: Fighter, most: int) -> None:
    """Set the most Tears that a fighter can have. Raising it restores none."""
    fight.refit(fighter, max_tears=most, tears=min(fighter.tears, most))


@rules.correction("injury", Amount)
def correct_injury(fight: Fight, fighter: Fighter, levels: int) -> None:
    """Set a fighter's Injury level."""
    fight.emit(StatSet(fighter.id, "injury", levels))


@rules.correction("weapon", GearName)
def correct_weapon(fight: Fight, fighter: Fighter, weapon: str) -> None:
    """Hand a fighter a weapon, or a row of the weapon table. It replaces a stat block's attacks."""
    if weapon.lower() in fight.table(weapons):
        profile = replace(fighter.profile, weapon=weapon.lower(), sidearms=())
        fight.refit(
            fighter,
            profile=profile,
            weapon=weapon.lower(),
            own_cells=None,
            routine=None,
            missiles=(),
        )
        return
    armed = fight.with_gear(fighter, weapon=weapon)
    refit_like(fight, fighter, armed, ("weapon", "own_cells", "routine", "missiles"))
    if armed.weapon != armed.profile.weapon:
        fight.note(fighter, f"{fighter.name} fights by the weapon table's row for {armed.weapon}.")


@rules.correction("ac", DescendingAC)
def correct_ac(fight: Fight, fighter: Fighter, ac: int) -> None:
    """Logged, but ignored: armour does nothing in a Versus action."""
    fight.note(fighter, "That changes nothing, as armour does nothing in a Versus action.")


@rules.correction("armor", GearName)
def correct_armor(fight: Fight, fighter: Fighter, armor: str) -> None:
    """Logged, but ignored: armour does nothing in a Versus action."""
    fight.note(fighter, "That changes nothing, as armour does nothing in a Versus action.")


@rules.correction("can_step", bool)
def correct_can_step(fight: Fight, fighter: Fighter, can_step: bool) -> None:
    """Say whether a fighter can take a step action, and so withdraw or close."""
    fight.emit(StatSet(fighter.id, "can_step", can_step))


@rules.correction("surprised", bool)
def correct_surprised(fight: Fight, fighter: Fighter, surprised: bool) -> None:
    """Say whether a fighter is surprised."""
    fight.emit(StatSet(fighter.id, "surprised", surprised))


@rules.correction("in_combat", bool)
def correct_in_combat(fight: Fight, fighter: Fighter, in_combat: bool) -> None:
    """Say whether a fighter is in combat, which rules out a Sucker Punch or Sneak Attack."""
    fight.emit(StatSet(fighter.id, "in_combat", in_combat))


def _set_pool(fight: Fight, fighter: Fighter, pool: Pool, value: int) -> None:
    fight.emit(StatSet(fighter.id, pool, value))
    fight.run(pass_out, fighter)
