"""The statistics that follow from a neutral stat block. The game has none, so all are assumed."""

from typing import Any

from affray import Record, Sheet, Strike, Table, note_class_saves
from affray_melee_phase.combatant import ORDINARY_VIGOR, Attack
from affray_melee_phase.gear import Wielded
from affray_melee_phase.tables import (
    armor_class,
    damage_dice,
    hit_points,
    levels,
    row_reached,
    speeds,
    thac0,
)


class Figure(Record):
    """A statistic before any override, with where it came from and any table that gave it."""

    value: int
    why: str
    by: Table[Any] | None = None


Figures = dict[str, Figure]


class _Converted(Record):
    """A strike as an attack, and where its damage came from."""

    attack: Attack
    damage: Figure


def convert(
    sheet: Sheet, usual: Figures, weapon: Wielded, *, shoots: bool
) -> tuple[Figures, tuple[Attack, ...]]:
    """The `usual` figures of profile and gear as the stat block changes them, and its routine."""
    block = sheet.block
    figures = (
        usual | _from_level(sheet) | _from_hit_points(sheet) | _from_move(sheet, shoots=shoots)
    )
    figures |= _from_armor_class(sheet, weapon) | _from_routines(sheet)
    might = 0
    if block.thac0 is not None or block.ac is not None or any(s.damage for s in block.strikes):
        # Vigor adds to all three of these whole figures. So it is set at the ordinary, and what
        # strength would have added goes only to an attack or damage that the block leaves open.
        might = usual["vigor"].value - ORDINARY_VIGOR
        figures["vigor"] = Figure(ORDINARY_VIGOR, "ordinary, as a stat block's figures are whole")
    figures["attack"] = _attack(sheet, figures, might)
    figures["damage"] = _raised(usual["damage"], might, usual["vigor"].why)
    attacks = [_strike(sheet, strike, weapon, figures["damage"]) for strike in block.strikes]
    # The heaviest comes first, because a Daze may cut the routine short.
    attacks.sort(key=lambda each: -each.attack.damage)
    if attacks:
        figures["damage"] = attacks[0].damage
    if block.thac0 is not None and block.strikes and all(s.damage for s in block.strikes):
        sheet.ignore("strength", "its THAC0 and damage are whole figures")
    elif block.strength:
        sheet.assume("strength", sheet.profile.strength, "these rules have no higher score")
    sheet.ignore("morale", "only the house rule morale uses it")
    sheet.ignore("wisdom", "these rules have no such score")
    note_class_saves(sheet, block.level)
    return figures, tuple(each.attack for each in attacks)


def _raised(figure: Figure, amount: int, why: str, by: Table[Any] | None = None) -> Figure:
    if not amount:
        return figure
    return Figure(figure.value + amount, f"{figure.why}, {amount:+} for {why}", by or figure.by)


def _from_level(sheet: Sheet) -> Figures:
    block = sheet.block
    if block.level is None or block.fighter_level is None:
        return {}
    why = f"{block.hd} hit dice" if block.hd and not block.classes else f"level {block.level}"
    training = block.training if block.classes else why
    skill = Figure(row_reached(sheet.table(levels), block.fighter_level).skill, training, levels)
    return {"skill": skill, "evasion": skill, "level": Figure(block.level, why)}


def _from_hit_points(sheet: Sheet) -> Figures:
    hp, most = sheet.block.hp, sheet.block.max_hp
    if hp is None:
        return {}
    row, why = row_reached(sheet.table(hit_points), hp), f"{hp} hp"
    stamina = max(0, int(hp - row.at_least)) // row.hp_per_stamina if row.hp_per_stamina else 0
    figures = {
        "frailty": Figure(row.frailty, why, hit_points),
        "stamina": Figure(stamina, why, hit_points),
    }
    if most and 2 * hp <= most:
        figures["wounds"] = Figure(1, f"{hp} of {most} hp, which is half or less")
    return figures


def _from_move(sheet: Sheet, *, shoots: bool) -> Figures:
    feet = sheet.block.move
    if feet is None:
        return {}
    if not shoots:
        sheet.ignore("dexterity", "its move gives its Finesse")
    if feet == 0:
        sheet.warn("its move is 0, but everyone can move in these rules")
    return {
        "finesse": Figure(row_reached(sheet.table(speeds), feet).finesse, f"move {feet}", speeds)
    }


def _from_armor_class(sheet: Sheet, weapon: Wielded) -> Figures:
    ac = sheet.block.ac
    if ac is None:
        return {}
    row, why = row_reached(sheet.table(armor_class), ac), f"armour class {ac}"
    sheet.ignore("armor", "its armour class is a whole figure")
    figures = {
        "protection": Figure(row.protection, why, armor_class),
        "helmet": Figure(row.helmet, why, armor_class),
        "shield": Figure(0, f"any shield is part of {why}"),
    }
    if row.defense > max(0, weapon.row.defense):
        figures["defense"] = Figure(row.defense, why, armor_class)
    return figures


def _from_routines(sheet: Sheet) -> Figures:
    block = sheet.block
    if block.level is None and not block.strikes and block.routines == 1:
        return {}
    strikes = len(block.strikes) or 1
    whole, half = divmod(block.routines, 1)
    count = strikes * block.routines
    why = "1 attack a round" if count == 1 else f"{count:g} attacks a round"
    figures = {"actions": Figure(strikes * int(whole), why)}
    if half and sheet.given.actions is None:
        figures["odd_turn_actions"] = Figure(strikes, why)
    return figures


def _attack(sheet: Sheet, figures: Figures, might: int) -> Figure:
    block = sheet.block
    if block.thac0 is not None:
        bonus = row_reached(sheet.table(thac0), block.thac0).bonus
        rest = bonus - figures["vigor"].value - figures["skill"].value
        return Figure(rest, f"THAC0 {block.thac0}: {bonus:+} with Vigor and skill", thac0)
    attack = _raised(figures["attack"], might, f"strength {sheet.profile.strength}")
    if block.fighter_level is None:
        return attack
    row = row_reached(sheet.table(levels), block.fighter_level)
    return _raised(attack, row.attack, figures["skill"].why, levels)


def aim(sheet: Sheet, figures: Figures, dexterity: int) -> Figure:
    """What a shot adds besides Weapon Skill. `dexterity` is rated as for Finesse."""
    block = sheet.block
    if block.thac0 is not None:
        bonus = figures["vigor"].value + figures["attack"].value
        return Figure(bonus, f"THAC0 {block.thac0}, less skill", thac0)
    usual = Figure(dexterity, f"dexterity {sheet.profile.dexterity}")
    if block.fighter_level is None:
        return usual
    row = row_reached(sheet.table(levels), block.fighter_level)
    return _raised(usual, row.attack, figures["skill"].why, levels)


def _strike(sheet: Sheet, strike: Strike, weapon: Wielded, usual: Figure) -> _Converted:
    name = "" if strike.kind == "unnamed" else strike.name
    with_weapon = strike.kind != "natural"
    dice, damage = strike.damage, usual
    if with_weapon and weapon.sidearm:
        # The name and the dice were the missile's.
        name, dice = weapon.name, None
    if dice:
        value = row_reached(sheet.table(damage_dice), dice.average).damage
        damage = Figure(value, f"{name} {dice}".strip(), damage_dice)
    return _Converted(Attack(name, damage.value, weapon.row.ap if with_weapon else 0), damage)
