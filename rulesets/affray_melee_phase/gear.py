"""The armour that a character wears, and the weapon that it fights with."""

from affray import Item, Record, Sheet, Situation, Swing
from affray_melee_phase.combatant import Character, attack_in_use
from affray_melee_phase.tables import Armor, Weapon, armor, weapons

_NATURAL = "natural weapons"
OF_A_WEAPON = (
    "armed", "reach", "alt_reach", "attack", "defense", "damage", "ap", "routine",
    "missiles", "aim",
)  # fmt: skip
"""The fields of a character that change with its weapon."""


class Wielded(Record):
    """What a character fights with. A `sidearm` stands in for a missile weapon."""

    name: str
    row: Weapon
    sidearm: bool = False


def armor_worn(sheet: Sheet) -> Armor:
    rows, item = sheet.table(armor), sheet.item("armor")
    return sheet.customised("armor", rows.get(item.like) or rows[item.basic])


def weapon_wielded(sheet: Sheet, *, shoots: bool) -> Wielded:
    """Natural weapons if the stat block strikes with no other, or else the first melee weapon."""
    strikes = sheet.block.strikes
    holds_nothing = sheet.weapon == "unarmed" and any(strike.damage for strike in strikes)
    if holds_nothing or (strikes and all(strike.kind == "natural" for strike in strikes)):
        if not shoots:
            sheet.ignore("weapon", "its attacks are all made with natural weapons")
            sheet.ignore("sidearms", "its attacks are all made with natural weapons")
        return Wielded(_NATURAL, sheet.table(weapons)[_NATURAL])
    main = _wielded(sheet, sheet.item("weapon"), sidearm=False)
    spares = [sheet.item("weapon", name) for name in sheet.profile.sidearms]
    carried = [main, *(_wielded(sheet, item, sidearm=True) for item in spares if item)]
    chosen = next((each for each in carried if not each.row.missile), main)
    if chosen.sidearm:
        sheet.assume("weapon", chosen.name, "its first melee weapon, which it draws in melee")
    elif not shoots:
        sheet.ignore("sidearms", "nobody changes weapons")
    if chosen.row.missile:
        how = "swung as a stave" if sheet.weapon == "longbow" else "kept in the hand"
        sheet.assume("weapon", chosen.name, f"{how} in melee, since it has nothing else")
    return chosen


def weapon_name(now: Situation[Character], who: Character) -> str:
    """What its present attack is made with, as the stat block or the encounter calls it."""
    if who.shooting:
        return who.shooting.name
    profile = who.profile
    if who.routine:
        unnamed = (each.name for each in profile.block.strikes if each.kind == "unnamed")
        return attack_in_use(who).name or next(unnamed, profile.weapon)
    if not profile.sidearms:
        return profile.weapon
    rows, carried = now.table(weapons), (profile.weapon, *profile.sidearms)
    melee = (name for name in carried if name not in rows or not rows[name].missile)
    return next(melee, profile.weapon)


def swing(now: Situation[Character], who: Character, target: Character) -> Swing:
    """Its present attack, as house rules for every game know it."""
    return Swing(who, target, weapon_name(now, who), bool(who.shooting))


def holds_a_weapon(who: Character) -> bool:
    """Whether it fights with something that it could lose."""
    strikes = who.profile.block.strikes
    all_natural = bool(strikes) and all(strike.kind == "natural" for strike in strikes)
    return who.profile.weapon != "unarmed" and not all_natural


def _wielded(sheet: Sheet, item: Item, *, sidearm: bool) -> Wielded:
    rows = sheet.table(weapons)
    row = sheet.customised("weapon", rows.get(item.like) or rows[item.basic], item)
    return Wielded(item.name, row, sidearm)
