"""From an encounter's description to a Fighter."""

from typing import Annotated, Literal

from msgspec import Meta

from affray import Dice, Item, Record, Sheet, also
from affray_d3.combatant import FEET_PER_SQUARE, Defenses, Fighter, Spell, Uses
from affray_d3.stat_blocks import (
    FROM_THE_BLOCK,
    covering,
    dealing,
    hit_points,
    note_what_is_unused,
    routine_of,
    strength_row,
    thac0_of,
)
from affray_d3.tables import (
    NATURAL_WEAPON,
    Armor,
    ArmorClass,
    Bonus,
    Feet,
    Speed,
    Weapon,
    abilities,
    armor,
    weapons,
)

HitPoints = Annotated[int, Meta(ge=1, le=1_000_000)]

_STAND_INS = {"unarmed": "fist", "small knife": "dagger", "knife": "dagger"}
_ITERATIVES = {"+0": 0, "+1/2": 0.5, "+1": 1, "+3/2": 1.5, "+2": 2, "+3": 3}


class GivenSpell(Record, omit_defaults=True):
    """A blast, or a bolt if it has a range and no radius. With neither, a touch."""

    damage: Dice
    radius: Feet | None = None
    uses: Uses = 1
    range: Feet | None = None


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
    spell: GivenSpell | None = None
    gaze: bool | None = None
    squeezes: bool | None = None


def muster(sheet: Sheet) -> Fighter:
    profile, block = sheet.profile, sheet.block
    given: Overrides = sheet.given
    _reject_contradictions(sheet, given)
    note_what_is_unused(sheet)
    strength = strength_row(sheet)
    dexterity = sheet.table(abilities)[str(profile.dexterity)]
    suit = _suit(sheet)
    hp, max_hp = hit_points(sheet)
    thac0 = thac0_of(sheet)
    defenses = _defenses(sheet, given, suit, dexterity.ac)
    attacks = _natural_weapons(sheet, given) or _weapons(sheet, given)
    carried = [*attacks, *_sidearms(sheet, given)]
    routine = [each for each in attacks if each.kind != "bow"]
    in_melee = [each for each in carried if each.kind != "bow"] + [_row(sheet, "fist")]
    weapon, *reserve = in_melee
    bow = _bow(sheet, carried)
    other_weapons = tuple(routine[1:])
    is_armed = any(each.kind != "natural" for each in routine)
    return Fighter(
        hp=hp,
        max_hp=max_hp,
        thac0=thac0,
        move=(
            sheet.stat("move", suit.move, f"armour: {profile.armor}")
            if block.move is None
            else sheet.stat("move", block.move, FROM_THE_BLOCK)
        ),
        strength_to_hit=(
            sheet.stat("strength_to_hit", strength.to_hit, "Strength")
            if block.thac0 is None
            else sheet.stat("strength_to_hit", 0, "the stat block's thac0 counts Strength")
        ),
        strength_damage=sheet.stat("strength_damage", strength.damage, "Strength"),
        reaction=sheet.stat("reaction", dexterity.reaction, "Dexterity"),
        defenses=defenses,
        shield=profile.shield,
        weapon=weapon,
        other_mode=_other_mode(sheet, given, weapon, is_main=weapon is attacks[0]),
        other_weapons=other_weapons,
        reserve=tuple(reserve[len(other_weapons) :]),
        bow=bow,
        off_hand=bool(given.off_hand),
        huge_weapon=bool(given.huge_weapon),
        split_attacks=bool(given.split_attacks),
        contact=bool(given.contact),
        multi_attack=_multi_attack(sheet, given, only_shoots=bool(bow) and not reserve),
        backstab=given.backstab or 0,
        spell=_spell(sheet, given.spell) if given.spell else None,
        gaze=bool(given.gaze),
        squeezes=bool(given.squeezes),
        armed_routine=is_armed and bool(other_weapons) and not given.second_weapon,
    )


def _reject_contradictions(sheet: Sheet, given: Overrides) -> None:
    kinds = [strike.kind for strike in sheet.block.strikes]
    if given.shield_bonus and not sheet.profile.shield:
        sheet.reject("shield_bonus", "there is no shield; add shield = true")
    if given.second_weapon and sheet.profile.shield:
        sheet.reject("second_weapon", "that hand holds a shield; drop one of them")
    if given.second_weapon and given.off_hand:
        sheet.reject("off_hand", "this is for a lone weapon; drop it or second_weapon")
    if given.second_weapon and kinds not in ([], ["held"]):
        sheet.reject("second_weapon", "the stat block already lists its attacks; drop one of them")
    if given.huge_weapon and sheet.profile.size != "large":
        sheet.reject("huge_weapon", 'only a Large creature can wield one; add size = "large"')
    for key in ("damage", "second_weapon"):
        if given.natural and getattr(given, key):
            sheet.reject(key, "natural already lists its attacks; drop one of them")
    for key in ("slow", "split_attacks"):
        if getattr(given, key) and not given.natural and set(kinds) <= {"held"}:
            sheet.reject(key, 'this is for natural weapons; add some, as in natural = ["1d6"]')


def _multi_attack(sheet: Sheet, given: Overrides, *, only_shoots: bool) -> float:
    routines = sheet.block.routines
    if given.multi_attack or routines == 1:
        return _ITERATIVES[given.multi_attack or "+0"]
    if only_shoots:
        sheet.ignore("routines", "a missile weapon has its own rate of fire")
        return 0
    return sheet.stat("multi_attack", routines - 1, f"{routines:g} routines a round")


def _spell(sheet: Sheet, given: GivenSpell) -> Spell:
    spell = Spell(given.damage, given.radius or 0, given.uses)
    if given.range is None:
        return spell
    # Logs of format 1 may write a touch as radius 0 with the default range.
    if given.radius == 0 and given.range == spell.range:
        sheet.assume("touch", True, "radius 0 is a touch; leave it out to strike at this range")
        return spell
    is_bolt = not given.radius and given.range > FEET_PER_SQUARE
    return spell.replace(range=given.range, bolt=is_bolt)


def _suit(sheet: Sheet) -> Armor:
    item, rows = sheet.item("armor"), sheet.table(armor)
    listed = rows[item.like if item.like in rows else item.basic]
    return sheet.customised("armor", listed).replace(name=item.name)


def _defenses(sheet: Sheet, given: Overrides, suit: Armor, dexterity: int) -> Defenses:
    magic = (given.armor_bonus or 0, given.shield_bonus or 0, given.protection or 0)
    shield = sheet.table(armor)["shield"].replace(name="shield")
    worn = suit.ac + dexterity + (shield.ac - 10 if sheet.profile.shield else 0)
    if given.ac is None and sheet.block.ac is None:
        sheet.stat("ac", min(worn, 10), "armour, shield and Dexterity, before any magic")
        return Defenses(suit, shield, dexterity, *magic)
    figure = sheet.stat("ac", sheet.block.ac or 0, FROM_THE_BLOCK)
    sheet.ignore("shield", "the given ac already counts it")
    return Defenses(Armor(figure, suit.move, name=covering(sheet, figure)), None, 0, *magic)


def _natural_weapons(sheet: Sheet, given: Overrides) -> list[Weapon]:
    if not given.natural:
        return []
    sheet.ignore("weapon", "it fights with natural weapons")
    sheet.ignore("strikes", "natural lists its attacks")
    limb = _limb(sheet, given, named=True)
    return [_overridden(limb.replace(damage=dice, large=dice), given) for dice in given.natural]


def _limb(sheet: Sheet, given: Overrides, *, named: bool) -> Weapon:
    """An attack known only by its dice may be a claw or a sword, so it is as slow as a club."""
    row = _row(sheet, "fist" if named else "club")
    speed, why = (1, "natural weapons") if named else (row.speed, "unnamed attacks, as a club")
    speed = sheet.stat("weapon_speed", 8 if given.slow else speed, why)
    return row.replace(name=NATURAL_WEAPON, kind="natural", speed=speed, space=0)


def _weapons(sheet: Sheet, given: Overrides) -> list[Weapon]:
    """What it attacks with: its weapon or the stat block's strikes, and any second weapon."""
    if strikes := sheet.block.strikes:
        kinds = dict.fromkeys(strike.kind for strike in strikes)
        means: dict[str, Weapon] = {
            kind: _main_weapon(sheet, given)
            if kind == "held"
            else _limb(sheet, given, named=kind == "natural")
            for kind in kinds
        }
        listed = routine_of(sheet, means)
    else:
        listed = [_main_weapon(sheet, given)]
    attacks = [_overridden(each, given) for each in listed]
    if given.second_weapon:
        attacks.append(_named(sheet, "second_weapon", given.second_weapon))
        if any(each.kind == "bow" for each in attacks):
            sheet.reject("second_weapon", "a bow takes both hands; list one of them in sidearms")
    return attacks


def _main_weapon(sheet: Sheet, given: Overrides) -> Weapon:
    item = sheet.item("weapon")
    row, name = _weapon(sheet, item), _row_name(sheet, item)
    if name not in (item.like, "fist"):
        sheet.assume("weapon", name, f"the table has no {item.like}")
    if row.kind == "improvised" and sheet.block.thac0 is None:
        sheet.assume("proficient", False, "an improvised weapon")
    holds_only = all(strike.kind == "held" for strike in sheet.block.strikes)
    if row.kind == "bow" and holds_only and not (given.sidearms or sheet.profile.sidearms):
        sheet.assume("melee weapon", "fist", "it has a missile weapon and no sidearms")
    if not sheet.block.strikes:
        sheet.stat("damage", row.damage, f"{row.name}; {row.large} against Large")
    sheet.stat("weapon_speed", row.speed, row.name)
    return row


def _sidearms(sheet: Sheet, given: Overrides) -> list[Weapon]:
    names = given.sidearms or ()
    if sheet.profile.sidearms:
        names = sheet.stat("sidearms", sheet.profile.sidearms, "carried")
    return [_named(sheet, "sidearms", name) for name in names]


def _bow(sheet: Sheet, carried: list[Weapon]) -> Weapon | None:
    bows = [each for each in carried if each.kind == "bow"]
    if len({each.name for each in bows}) > 1:
        sheet.assume("missile weapon", bows[0].name, "only the first that it carries is used")
    return bows[0] if bows else None


def _other_mode(sheet: Sheet, given: Overrides, weapon: Weapon, *, is_main: bool) -> Weapon | None:
    if not weapon.other_mode:
        return None
    if weapon.other_mode not in sheet.table(weapons):
        sheet.reject("other_mode", f"the weapons table has no row {weapon.other_mode!r}")
        return None
    mode = _row(sheet, weapon.other_mode)
    if weapon.whole_damage:
        mode = dealing(mode, weapon.damage)
    # Overrides describe the main weapon, and an archer's melee weapon is a sidearm.
    return _overridden(mode, given) if is_main else mode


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
    # A stat block's thac0 already counts an awkward weapon.
    is_awkward = (row.kind == "improvised" or not row.proficient) and sheet.block.thac0 is None
    return row.replace(name=name, proficient=not is_awkward)


def _row_name(sheet: Sheet, item: Item) -> str:
    name = _STAND_INS.get(item.like, item.like)
    return name if name in sheet.table(weapons) else item.basic


def _weapon(sheet: Sheet, item: Item) -> Weapon:
    """An item's row, under its own name and with any cells that the encounter changes."""
    listed = _row(sheet, _row_name(sheet, item))
    row = sheet.customised("weapon", listed, item)
    if row.large == listed.large and row.damage != listed.damage:
        row = row.replace(large=row.damage)
    return row if item.name == "unarmed" else row.replace(name=item.name)


def _named(sheet: Sheet, key: str, typed: str) -> Weapon:
    """The weapon that an override names. A rejected name gives fists, so checking can go on."""
    item = sheet.item("weapon", typed) if sheet.weapon_named(key, typed) else None
    return _weapon(sheet, item) if item else _row(sheet, "fist")
