"""What the GM can set by hand during play."""

from typing import Annotated

from msgspec import Meta

from affray import Fell, Fight, GearName
from affray_d3.combatant import Fighter
from affray_d3.events.attacks import HitPointsSet, ShieldGained, ShieldLost
from affray_d3.events.rounds import Surprised
from affray_d3.registry import rules
from affray_d3.tables import ArmorClass


@rules.correction("hp", Annotated[int, Meta(ge=0, le=1_000_000)], maximum="max_hp")
def correct_hp(fight: Fight[Fighter], fighter: Fighter, hp: int) -> None:
    """Set hit points. At 0 the fighter falls; to raise the fallen, correct `standing` too."""
    fight.emit(HitPointsSet(fighter.id, hp, minor=True))
    if fighter.standing and not fighter.hp:
        fight.emit(Fell(fighter.id))


@rules.correction("max_hp", Annotated[int, Meta(ge=1, le=1_000_000)])
def correct_max_hp(fight: Fight[Fighter], fighter: Fighter, most: int) -> None:
    """Set the most hit points that a fighter can have. Raising it heals nothing."""
    fight.refit(fighter, max_hp=most, hp=min(fighter.hp, most))


@rules.correction("shield", bool)
def correct_shield(fight: Fight[Fighter], fighter: Fighter, shield: bool) -> None:
    """Give a fighter a shield, or take it away."""
    fight.emit((ShieldGained if shield else ShieldLost)(fighter.id, minor=True))


@rules.correction("ac", ArmorClass)
def correct_ac(fight: Fight[Fighter], fighter: Fighter, ac: int) -> None:
    """Set armour class from the front, with any shield, magic and Dexterity. Lower is better."""
    worn = fighter.defenses
    rest = worn.dexterity - worn.armor_bonus - worn.protection
    if fighter.shield:
        rest += (worn.shield.ac - 10 if worn.shield else 0) - worn.shield_bonus
    if -20 <= ac - rest <= 10:
        # The suit makes up the difference, so that a shield is still lost on the flank.
        suit = worn.armor.replace(ac=ac - rest, name=f"armour class {ac - rest}")
        fight.refit(fighter, defenses=worn.replace(armor=suit))
    else:
        fight.refit(fighter, defenses=fight.with_gear(fighter, ac=ac).defenses)


@rules.correction("armor", GearName)
def correct_armor(fight: Fight[Fighter], fighter: Fighter, armor: str) -> None:
    """Put a fighter in other armour, or `none`. A stat block's armour class no longer counts."""
    dressed = fight.with_gear(fighter, armor=armor)
    defenses = dressed.defenses.replace(
        shield_bonus=fighter.defenses.shield_bonus, protection=fighter.defenses.protection
    )
    fight.refit(fighter, profile=dressed.profile, defenses=defenses, move=dressed.move)


@rules.correction("weapon", GearName)
def correct_weapon(fight: Fight[Fighter], fighter: Fighter, weapon: str) -> None:
    """Hand a fighter a weapon, which replaces its whole routine. A bow replaces only a bow."""
    armed = fight.with_gear(fighter, weapon=weapon)
    if armed.bow and armed.bow.name == armed.profile.weapon:
        fight.refit(fighter, bow=armed.bow)
        return
    fight.refit(
        fighter,
        profile=armed.profile,
        weapon=armed.weapon,
        other_mode=armed.other_mode,
        other_weapons=(),
        armed_routine=False,
    )


@rules.correction("surprised", bool)
def correct_surprised(fight: Fight[Fighter], fighter: Fighter, surprised: bool) -> None:
    """Make a fighter surprised until the round ends, or alert."""
    fight.emit(Surprised(fighter.id, surprised, minor=True))
