"""Weapons and armour, and which weapon a character fights with."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from affray import Item, Record, Sheet
from affray_melee_phase.registry import rules

Rating = Annotated[int, Meta(ge=0, le=100)]
Bonus = Annotated[int, Meta(ge=-100, le=100)]
Reach = Annotated[int, Meta(ge=0, le=10)]

_NATURAL = "natural weapons"


class Weapon(Record):
    """A row of the weapon table. One who is not `armed` defends with Evasion.

    The row of a `missile` weapon says how it does in melee, for want of anything better.
    """

    reach: Reach
    damage: Bonus
    alt_reach: Reach | None = None
    attack: Bonus = 0
    defense: Bonus = 0
    ap: Rating = 0
    armed: bool = True
    missile: bool = False


class Armor(Record):
    """A row of the armour table."""

    protection: Rating
    helmet: Rating


class Wielded(Record):
    """What a character fights with. A `sidearm` stands in for a missile weapon."""

    name: str
    row: Weapon
    sidearm: bool = False


_HERE = Path(__file__).parent
weapons = rules.table("weapons", Weapon, _HERE / "weapons.toml", "Each weapon's Reach and bonuses.")
armor = rules.table("armor", Armor, _HERE / "armor.toml", "Each armour's Protection and helmet.")


def armor_worn(sheet: Sheet) -> Armor:
    rows, item = sheet.table(armor), sheet.item("armor")
    return sheet.customised("armor", rows.get(item.like) or rows[item.basic])


def weapon_wielded(sheet: Sheet) -> Wielded:
    """Natural weapons if the stat block strikes with no other, or else the first melee weapon."""
    strikes = sheet.block.strikes
    holds_nothing = sheet.weapon == "unarmed" and any(strike.damage for strike in strikes)
    if holds_nothing or (strikes and all(strike.kind == "natural" for strike in strikes)):
        sheet.ignore("weapon", "its attacks are all made with natural weapons")
        sheet.ignore("sidearms", "its attacks are all made with natural weapons")
        return Wielded(_NATURAL, sheet.table(weapons)[_NATURAL])
    main = _wielded(sheet, sheet.item("weapon"), sidearm=False)
    spares = [sheet.item("weapon", name) for name in sheet.profile.sidearms]
    carried = [main, *(_wielded(sheet, item, sidearm=True) for item in spares if item)]
    chosen = next((each for each in carried if not each.row.missile), main)
    if missiles := [each.name for each in carried if each.row.missile]:
        sheet.warn(
            f"these rules have no missiles, so it gets no shot with its {' or '.join(missiles)} "
            f"and fights hand to hand with its {chosen.name}"
        )
    if chosen.sidearm:
        sheet.assume("weapon", chosen.name, "its first melee weapon, as there are no missiles")
    else:
        sheet.ignore("sidearms", "nobody changes weapons")
    if chosen.row.missile:
        how = "swung as a stave" if sheet.weapon == "longbow" else "kept in the hand"
        sheet.assume("weapon", chosen.name, f"{how}, since these rules have no missiles")
    return chosen


def _wielded(sheet: Sheet, item: Item, *, sidearm: bool) -> Wielded:
    rows = sheet.table(weapons)
    row = sheet.customised("weapon", rows.get(item.like) or rows[item.basic], item)
    return Wielded(item.name, row, sidearm)
