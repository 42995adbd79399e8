"""What a combatant fights with: a row of the weapon table, and what a stat block makes of it."""

from collections.abc import Collection
from difflib import get_close_matches

from msgspec.structs import asdict

from affray import Item, Record, Sheet, Situation
from affray_versus.combatant import Fighter, OwnCells, Routine
from affray_versus.tables import UNARMED, Damage, Weapon, weapons
from affray_versus.tables.conversions import (
    NaturalWeapon,
    natural_weapons,
    reaches,
    scaled,
    usual_damage,
)

_IN_THE_TABLE = {
    "unarmed": UNARMED,
    "small knife": "sm knife",
    "knife": "med knife",
    "dagger": "lg knife",
    "scimitar": "sabre",
    "hand axe": "tomahawk",
    "club": "sm club",
    "mace": "lg club",
    "bottle": "sm blunt obj",
    "stool": "med blunt obj",
    "bench": "large blunt obj",
}
# A further weapon takes the row of the basic one that it is like, unless it is named here.
_STAND_INS = {
    **dict.fromkeys(("short sword", "long sword", "two-handed sword"), "sabre"),
    **dict.fromkeys(("hammer", "flail", "morning star", "quarterstaff"), "lg club"),
    **dict.fromkeys(("spear", "halberd", "pike"), "large blunt obj"),
    **dict.fromkeys(("battle axe", "pick"), "tomahawk"),
    **dict.fromkeys(("longbow", "light mace"), "sm club"),
    "great axe": "sabre",
    "javelin": "med blunt obj",
    "dart": "med knife",
}
_SPELLINGS = {"small": "sm", "medium": "med", "large": "lg", "object": "obj", "saber": "sabre"}


class Arms(Record):
    """The fields of a Fighter that say how it hits."""

    row: str
    cells: OwnCells
    routine: Routine | None = None


def take_up_arms(sheet: Sheet, *, shoots: bool) -> Arms:
    item, block = _weapon_in_hand(sheet, shoots=shoots), sheet.block
    own_cells = sheet.customised("weapon", OwnCells(), item)
    if sheet.given.weapon is not None:
        for figure in ("strikes", "routines"):
            sheet.ignore(figure, "the weapon given for versus has the last word")
        return Arms(_row_named(sheet, sheet.given.weapon, sheet.table(weapons)), own_cells)
    if not block.strikes and block.routines == 1:
        return Arms(_row_for(sheet, item), own_cells)
    return _arms_of_a_routine(sheet, item, own_cells)


def _weapon_in_hand(sheet: Sheet, *, shoots: bool) -> Item:
    """The first melee weapon that is carried, or else whatever is in hand."""
    names = (sheet.profile.weapon, *sheet.profile.sidearms)
    carried = [item for name in names if (item := sheet.item("weapon", name))]
    melee = (item for item in carried if not _is_missile(item) and item.name != UNARMED)
    chosen = next(melee, carried[0])
    if chosen != carried[0]:
        sheet.assume("sidearms", chosen.name, "the first melee weapon carried")
    elif not shoots:
        sheet.ignore("sidearms", "nobody changes weapons in a Versus action")
    return chosen


def _is_missile(item: Item) -> bool:
    return item.basic == "longbow" or item.like in ("dart", "javelin")


def _row_for(sheet: Sheet, item: Item) -> str:
    if item.like in _IN_THE_TABLE:
        return sheet.stat("weapon", _IN_THE_TABLE[item.like], item.like)
    row = _STAND_INS.get(item.like) or (_IN_THE_TABLE | _STAND_INS)[item.basic]
    sheet.assume("weapon", row, f"the nearest row to a {item.like}")
    return row


def _arms_of_a_routine(sheet: Sheet, item: Item, own_cells: OwnCells) -> Arms:
    """A round has one showdown, so a hit is a whole round's attacks at once."""
    block, usual_rows = sheet.block, sheet.table(usual_damage)
    usual = (usual_rows.get(item.like) or usual_rows[item.basic]).damage
    # Dice such as 1d2-3 still do some harm, as they do in the games that print them.
    means = [max(each.damage.average, 0.5) if each.damage else usual for each in block.strikes]
    damage = sum(means or [usual]) * block.routines
    why = f"a mean damage of {damage:g} a round"
    reached = [row.reach for row in sheet.table(reaches).values() if damage >= row.least_damage]
    reach = max(reached, default=0)

    if _strikes_with(sheet, item):
        row = _row_for(sheet, item)
        printed = sheet.table(weapons)[row]
        factor = damage / usual
        cells = _in_proportion(printed, factor)
        sheet.stat(
            "damage", _told(cells), f"{why}, to the {item.like}'s {usual:g}", by=usual_damage
        )
        reach = max(reach, printed.reach) if damage > usual else printed.reach
        changed = own_cells.given()
    else:
        sheet.ignore("weapon", "none of its attacks is made with a weapon")
        row, natural, changed = UNARMED, sheet.table(natural_weapons)["any"], {}
        factor = damage / natural.damage
        cells = _in_proportion(natural, factor)
        sheet.stat("damage", _told(cells), why, by=natural_weapons)
    reach = sheet.stat("reach", reach, why, by=reaches)

    names = [
        item.name if each.kind == "held" and row != UNARMED else each.name
        for each in block.strikes
        if each.kind != "unnamed"
    ]
    routine = Routine(tuple(names), least_share=min(1 / factor, 1.0))
    return Arms(row, OwnCells(**cells, reach=reach).replace(**changed), routine)


def natural_arms(situation: Situation, fighter: Fighter) -> Arms | None:
    """What is left of a stat block's attacks without a weapon, if it has claws or teeth."""
    block = fighter.profile.block
    strikes = [each for each in block.strikes if each.kind == "natural"]
    if not (strikes and fighter.routine):
        return None
    usual = situation.table(usual_damage)[UNARMED].damage
    means = [max(each.damage.average, 0.5) if each.damage else usual for each in strikes]
    damage, natural = sum(means) * block.routines, situation.table(natural_weapons)["any"]
    reached = [row.reach for row in situation.table(reaches).values() if damage >= row.least_damage]
    factor = damage / natural.damage
    cells = OwnCells(**_in_proportion(natural, factor), reach=max(reached, default=0))
    return Arms(UNARMED, cells, Routine(tuple(each.name for each in strikes), min(1 / factor, 1.0)))


def _strikes_with(sheet: Sheet, item: Item) -> bool:
    """Bare hands with dice of their own are a natural weapon."""
    strikes = sheet.block.strikes
    if item.name == UNARMED:
        return not any(each.damage for each in strikes)
    return not strikes or any(each.kind != "natural" for each in strikes)


def _in_proportion(row: Weapon | NaturalWeapon, factor: float) -> dict[str, Damage]:
    return {
        level: Damage(scaled(cell.blood, factor), scaled(cell.tears, factor))
        for level, cell in asdict(row).items()
        if isinstance(cell, Damage)
    }


def _told(cells: dict[str, Damage]) -> str:
    """As the weapon table prints a row: `4B 4T, 5B 8T, 7B 12T, 12B 27T`."""
    told = []
    for cell in cells.values():
        blood = f"{cell.blood}B" if cell.blood else ""
        tears = f"{cell.tears}T" if cell.tears else ""
        told.append(f"{blood} {tears}".strip())
    return ", ".join(told)


def _row_named(sheet: Sheet, typed: str, rows: Collection[str]) -> str:
    by_letters = {_letters(row): row for row in rows}
    if _letters(typed) in by_letters:
        return by_letters[_letters(typed)]
    close = get_close_matches(_letters(typed[:60]), by_letters, n=1)
    hint = f"did you mean {by_letters[close[0]]!r}?" if close else f"choose from {', '.join(rows)}"
    sheet.reject("weapon", f"the weapon table has no row {typed[:60]!r}; {hint}")
    return UNARMED


def _letters(name: str) -> str:
    """The name in one form, however it is spaced and whether or not it is abbreviated."""
    letters = "".join(filter(str.isalnum, name.casefold()))
    for spelling, usual in _SPELLINGS.items():
        letters = letters.replace(spelling, usual)
    return letters
