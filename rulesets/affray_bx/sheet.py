"""From an encounter's description to a Fighter."""

import re
from typing import Annotated, Literal

from msgspec import Meta

from affray import (
    DescendingAC,
    Dice,
    Item,
    Record,
    Saves,
    Sheet,
    ability_modifier,
    also,
    class_figures,
    hit_points_of,
)
from affray_bx.combatant import Cover, Feet, Fighter, Monster, Weapon
from affray_bx.registry import armor, monsters, skills, variable_damage, weapons

_BLOCK = "the stat block"
_ABILITIES = ("strength", "dexterity", "wisdom")
_ANIMAL_INTELLIGENCE = 3
_HORSE = 120


class Overrides(Record):
    """The keys of `[combatants.bx]`. `move` is the base rate, and a rider's is its mount's."""

    hp: Annotated[int, Meta(ge=1, le=1_000_000), also("hit points")] | None = None
    thac0: Annotated[int, Meta(ge=-20, le=40)] | None = None
    ac: Annotated[DescendingAC, also("armor class", "armour class")] | None = None
    move: Feet | None = None
    saves: Saves | None = None
    morale_bonus: Annotated[int, Meta(ge=-2, le=2)] = 0
    cover: Cover = 0
    mounted: bool = False
    charges: bool = False
    aware: bool = False


def muster(sheet: Sheet) -> Fighter:
    profile, block, given = sheet.profile, sheet.block, sheet.given
    hp, max_hp = hit_points_of(sheet, sheet.table(skills)[profile.skill].hp, profile.skill)
    thac0, saves, why = _as_monster(sheet) if _is_monster(sheet) else _as_character(sheet)
    thac0 = _figure(sheet, "thac0", thac0, why)
    strength, dexterity, wisdom = (_modifier(sheet, name) for name in _ABILITIES)
    blows, bow, spares = _arms(sheet)
    suit = sheet.customised("armor", sheet.table(armor)[sheet.armor])
    # A figure that is given counts the shield, which the rules then take off by themselves.
    shield = profile.shield and not blows[0].two_handed
    ac = _figure(sheet, "ac", suit.ac - dexterity - shield, "armour, shield and Dexterity")
    on_foot = (suit.move, profile.armor) if block.move is None else (block.move, _BLOCK)
    move = sheet.stat("move", *((_HORSE, "a war horse") if given.mounted else on_foot))
    if not shield:
        sheet.ignore("shield", "its weapon takes both hands")
    sheet.ignore("routines", "a round has one attack, or one of each that is listed")
    sheet.ignore("restricted", "no weapon needs room in this game")
    has_own_thac0 = block.thac0 is not None
    return Fighter(
        hp=hp,
        max_hp=max_hp,
        thac0=thac0,
        ac=ac + shield,
        shield=profile.shield,
        blows=blows,
        bow=bow,
        spares=spares,
        move=move,
        saves=sheet.stat("saves", saves, why),
        melee_to_hit=0 if has_own_thac0 else strength,
        melee_damage=strength,
        missile_to_hit=0 if has_own_thac0 else dexterity,
        magic_save=wisdom,
        morale=block.morale,
        morale_bonus=given.morale_bonus,
        cover=given.cover,
        mounted=given.mounted,
        charges=given.charges,
        aware=given.aware,
    )


def _is_monster(sheet: Sheet) -> bool:
    return sheet.block.hd is not None and not sheet.block.classes


def _figure(sheet: Sheet, name: Literal["ac", "thac0"], usual: int, why: str) -> int:
    """A printed figure beats the tables. An ascending one converts from 19 here, and not 20."""
    printed: int | None = getattr(sheet.block, name)
    if printed is None:
        return sheet.stat(name, usual, why)
    if sheet.was_ascending(name):
        return sheet.stat(name, printed - 1, "19 less the stat block's ascending figure")
    return sheet.stat(name, printed, _BLOCK)


def _as_character(sheet: Sheet) -> tuple[int, Saves, str]:
    """With no class it is a fighter, and with no level it has that of its skill."""
    block = sheet.block
    classes, level = block.classes or ("fighter",), block.level
    if level is None:
        level = max(sheet.table(skills)[sheet.profile.skill].level, bool(block.classes))
    figures = class_figures(classes, level)
    why = f"{'/'.join(classes)} of level {level}" if level else "a normal human"
    return figures.thac0, figures.saves, why


def _as_monster(sheet: Sheet) -> tuple[int, Saves, str]:
    """To attack, any plus is one more die. Saves ignore it, and a beast has half its dice."""
    printed, table = sheet.block.hd or "", sheet.table(monsters)
    found = re.fullmatch(r"(\d+)([-+].*)?", printed)
    dice, added = (int(found[1]), found[2] or "") if found else (sheet.block.level or 0, "")

    def row(count: int) -> Monster:
        return next(table[str(each)] for each in range(count, -1, -1) if str(each) in table)

    saving = 0 if dice == 1 and added.startswith("-") else dice
    if sheet.profile.intelligence <= _ANIMAL_INTELLIGENCE:
        saving = (saving + 1) // 2
    saves = row(saving).saves or class_figures(["fighter"], saving).saves
    return row(dice + added.startswith("+")).thac0, saves, f"{printed} hit dice"


def _modifier(sheet: Sheet, ability: str) -> int:
    if _is_monster(sheet):
        sheet.ignore(ability, "a monster has no ability scores; a character needs a class")
        return 0
    modifier = ability_modifier(getattr(sheet.profile, ability))
    return sheet.stat(f"{ability}_modifier", modifier, ability) if modifier else 0


def _arms(sheet: Sheet) -> tuple[tuple[Weapon, ...], Weapon | None, tuple[Weapon, ...]]:
    """Its melee routine, its missile weapon, and the weapons that it can draw, fists last."""
    fists = sheet.table(weapons)["unarmed"].replace(name="unarmed")
    items = [sheet.item("weapon"), *(sheet.item("weapon", each) for each in sheet.profile.sidearms)]
    main, *sidearms = [_weapon(sheet, each) for each in items if each]
    routine: list[Weapon] = []
    for strike in sheet.block.strikes:
        weapon = fists.replace(name=strike.name or "attack")
        if strike.kind == "held":
            named = sheet.item("weapon", strike.name) if routine and strike.name else None
            weapon = _weapon(sheet, named) if named else main
        routine.append(weapon.replace(dice=strike.damage, whole=True) if strike.damage else weapon)
    routine = routine or [main]
    listed = ", ".join(f"{each.name} {each.dice}" for each in routine)
    sheet.stat("attacks", listed, _BLOCK if sheet.block.strikes else "its weapon")
    bow = next((each for each in (*routine, *sidearms) if not each.melee), None)
    spares = [*(each for each in sidearms if each.melee), fists]
    blows = [each for each in routine if each.melee] or [spares.pop(0)]
    return tuple(blows), bow, tuple(spares or [fists])


def _weapon(sheet: Sheet, item: Item) -> Weapon:
    table = sheet.table(weapons)
    row = table.get(item.name) or table.get(item.like) or table[item.basic]
    if like := row.like or (item.basic if item.like not in table else ""):
        sheet.assume(item.name, like, "the nearest weapon that the game has")
    if row.held and not _is_monster(sheet) and not sheet.option(variable_damage):
        row = row.replace(dice=Dice("1d6"))
    return sheet.customised("weapon", row, item).replace(name=item.name)
