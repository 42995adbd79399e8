"""From an encounter's description to a Fighter."""

from typing import Annotated, Literal

from msgspec import Meta

from affray import Dice, Record, Sheet, also
from affray_d3.fighter import Defenses, Fighter, Spell
from affray_d3.stats import (
    Armor,
    ArmorClass,
    Bonus,
    Feet,
    Speed,
    Weapon,
    abilities,
    armor,
    skills,
    weapons,
)

NATURAL_WEAPON = "natural weapon"
HitPoints = Annotated[int, Meta(ge=1, le=1_000_000)]

_STAND_INS = {"unarmed": "fist", "small knife": "dagger", "knife": "dagger"}
_ITERATIVES = {"+0": 0, "+1/2": 0.5, "+1": 1, "+3/2": 1.5, "+2": 2, "+3": 3}


class Overrides(Record):
    """The keys of `[combatants.d3]`."""

    hp: Annotated[HitPoints, also("hit points")] | None = None
    thac0: Annotated[int, Meta(ge=-20, le=40)] | None = None
    ac: Annotated[ArmorClass, also("armor class", "armour class")] | None = None
    move: Feet | None = None
    damage: Dice | None = None
    weapon_speed: Speed | None = None
    weapon_bonus: Bonus | None = None
    proficient: bool | None = None
    second_weapon: str | None = None
    off_hand: bool | None = None
    sidearms: tuple[str, ...] | None = None
    huge_weapon: bool | None = None
    natural: tuple[Dice, ...] | None = None
    slow: bool | None = None
    split_attacks: bool | None = None
    contact: bool | None = None
    multi_attack: Literal["+0", "+1/2", "+1", "+3/2", "+2", "+3"] | None = None
    backstab: Annotated[int, Meta(ge=0, le=20)] | None = None
    armor_bonus: Annotated[Bonus, also("armour bonus")] | None = None
    shield_bonus: Bonus | None = None
    protection: Bonus | None = None
    spell: Spell | None = None
    gaze: bool | None = None
    squeezes: bool | None = None


def muster(sheet: Sheet) -> Fighter:
    profile = sheet.profile
    given: Overrides = sheet.given
    _reject_contradictions(sheet, given)
    skill = sheet.table(skills)[profile.skill]
    strength = sheet.table(abilities)[str(profile.strength)]
    dexterity = sheet.table(abilities)[str(profile.dexterity)]
    suit = sheet.customised("armor", sheet.table(armor)[sheet.armor]).replace(name=profile.armor)
    by_skill = f"{profile.skill}, level {skill.level}"
    hp = sheet.stat("hp", skill.hp, by_skill)
    thac0 = sheet.stat("thac0", skill.thac0, by_skill)
    defenses = _defenses(sheet, given, suit, dexterity.ac)
    routine = _natural_weapons(sheet, given) or _held_weapons(sheet, given)
    carried = [routine[0], *(_named(sheet, "sidearms", name) for name in given.sidearms or ())]
    weapon, *reserve = [each for each in carried if each.kind != "bow"] + [_row(sheet, "fist")]
    return Fighter(
        hp=hp,
        max_hp=hp,
        thac0=thac0,
        move=sheet.stat("move", suit.move, f"armour: {profile.armor}"),
        strength_to_hit=sheet.stat("strength_to_hit", strength.to_hit, "Strength"),
        strength_damage=sheet.stat("strength_damage", strength.damage, "Strength"),
        reaction=sheet.stat("reaction", dexterity.reaction, "Dexterity"),
        defenses=defenses,
        shield=profile.shield,
        weapon=weapon,
        # Overrides describe the main weapon, and an archer's melee weapon is a sidearm.
        other_mode=_other_mode(sheet, given if weapon is routine[0] else Overrides(), weapon),
        other_weapons=tuple(routine[1:]),
        reserve=tuple(reserve),
        bow=next((each for each in carried if each.kind == "bow"), None),
        off_hand=bool(given.off_hand),
        huge_weapon=bool(given.huge_weapon),
        split_attacks=bool(given.split_attacks),
        contact=bool(given.contact),
        multi_attack=_ITERATIVES[given.multi_attack or "+0"],
        backstab=given.backstab or 0,
        spell=given.spell,
        gaze=bool(given.gaze),
        squeezes=bool(given.squeezes),
    )


def _reject_contradictions(sheet: Sheet, given: Overrides) -> None:
    if given.shield_bonus and not sheet.profile.shield:
        sheet.reject("shield_bonus", "there is no shield; add shield = true")
    if given.second_weapon and sheet.profile.shield:
        sheet.reject("second_weapon", "that hand holds a shield; drop one of them")
    if given.second_weapon and given.off_hand:
        sheet.reject("off_hand", "this is for a lone weapon; drop it or second_weapon")
    if given.huge_weapon and sheet.profile.size != "large":
        sheet.reject("huge_weapon", 'only a Large creature can wield one; add size = "large"')
    for key in ("damage", "second_weapon"):
        if given.natural and getattr(given, key):
            sheet.reject(key, "natural already lists its attacks; drop one of them")
    for key in ("slow", "split_attacks"):
        if getattr(given, key) and not given.natural:
            sheet.reject(key, 'this is for natural weapons; add some, as in natural = ["1d6"]')


def _defenses(sheet: Sheet, given: Overrides, suit: Armor, dexterity: int) -> Defenses:
    magic = (given.armor_bonus or 0, given.shield_bonus or 0, given.protection or 0)
    shield = sheet.table(armor)["shield"].replace(name="shield")
    worn = suit.ac + dexterity + (shield.ac - 10 if sheet.profile.shield else 0)
    figure = sheet.stat("ac", min(worn, 10), "armour, shield and Dexterity, before any magic")
    if given.ac is None:
        return Defenses(suit, shield, dexterity, *magic)
    sheet.ignore("shield", "the given ac already counts it")
    return Defenses(Armor(figure, suit.move, name=f"armour class {figure}"), None, 0, *magic)


def _natural_weapons(sheet: Sheet, given: Overrides) -> list[Weapon]:
    if not given.natural:
        return []
    sheet.ignore("weapon", "it fights with natural weapons")
    speed = sheet.stat("weapon_speed", 8 if given.slow else 1, "natural weapons")
    limb = _row(sheet, "fist").replace(name=NATURAL_WEAPON, kind="natural", speed=speed)
    return [_overridden(limb.replace(damage=dice, large=dice), given) for dice in given.natural]


def _held_weapons(sheet: Sheet, given: Overrides) -> list[Weapon]:
    name = _STAND_INS.get(sheet.weapon, sheet.weapon)
    listed = _row(sheet, name)
    row = sheet.customised("weapon", listed)
    if row.large == listed.large and row.damage != listed.damage:
        row = row.replace(large=row.damage)
    row = _called(row, sheet.profile.weapon)
    if name != sheet.weapon and name != "fist":
        sheet.assume("weapon", name, f"the table has no {sheet.weapon}")
    if row.kind == "improvised":
        sheet.assume("proficient", False, "an improvised weapon")
    if row.kind == "bow" and not given.sidearms:
        sheet.assume("melee weapon", "fist", "it has a bow and no sidearms")
    sheet.stat("damage", row.damage, f"{row.name}; {row.large} against Large")
    sheet.stat("weapon_speed", row.speed, row.name)
    held = [_overridden(row, given)]
    if given.second_weapon:
        held.append(_named(sheet, "second_weapon", given.second_weapon))
        if any(each.kind == "bow" for each in held):
            sheet.reject("second_weapon", "a bow takes both hands; list one of them in sidearms")
    return held


def _other_mode(sheet: Sheet, given: Overrides, weapon: Weapon) -> Weapon | None:
    if not weapon.other_mode:
        return None
    if weapon.other_mode not in sheet.table(weapons):
        sheet.reject("other_mode", f"the weapons table has no row {weapon.other_mode!r}")
        return None
    return _overridden(_row(sheet, weapon.other_mode), given)


def _overridden(weapon: Weapon, given: Overrides) -> Weapon:
    return weapon.replace(
        damage=given.damage or weapon.damage,
        large=given.damage or weapon.large,
        speed=weapon.speed if given.weapon_speed is None else given.weapon_speed,
        bonus=weapon.bonus if given.weapon_bonus is None else given.weapon_bonus,
        proficient=weapon.proficient if given.proficient is None else given.proficient,
    )


def _row(sheet: Sheet, name: str) -> Weapon:
    row = sheet.table(weapons)[name]
    return row.replace(name=name, proficient=row.proficient and row.kind != "improvised")


def _named(sheet: Sheet, key: str, typed: str) -> Weapon:
    """The weapon that an override names. A rejected name gives fists, so checking can go on."""
    name = sheet.weapon_named(key, typed) or "unarmed"
    return _called(_row(sheet, _STAND_INS.get(name, name)), name)


def _called(weapon: Weapon, name: str) -> Weapon:
    return weapon if name == "unarmed" else weapon.replace(name=name)
