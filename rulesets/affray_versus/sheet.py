"""Making a Fighter of what an encounter says."""

from collections.abc import Collection
from difflib import get_close_matches
from typing import Annotated, Literal

from msgspec import Meta

from affray import Record, Sheet, also
from affray_versus.fighter import Fighter, OwnCells
from affray_versus.tables import UNARMED, weapons

_Life = Annotated[int, Meta(ge=1, le=10_000)]
_ADULT = "the default adult"
_SKILLS = {"novice": "low", "trained": "mid", "veteran": "high", "master": "expert"}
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
_STAND_INS = {
    **dict.fromkeys(("short sword", "long sword", "two-handed sword"), "sabre"),
    **dict.fromkeys(("hammer", "flail", "morning star", "quarterstaff"), "lg club"),
    **dict.fromkeys(("spear", "halberd", "pike"), "large blunt obj"),
    "battle axe": "tomahawk",
    "longbow": "sm club",
}
_SPELLINGS = {"small": "sm", "medium": "med", "large": "lg", "object": "obj", "saber": "sabre"}
_IGNORED = {
    "armor": "armour does nothing in a Versus action",
    "shield": "shields do nothing in a Versus action",
    "strength": "damage depends only on the weapon and the wager",
    "dexterity": "cards depend only on skill and Reach",
    "intelligence": "cards depend only on skill and Reach",
    "size": "everyone fills one square and has an adult's life force",
    "restricted": "only walls and bodies take up room",
}


class Overrides(Record):
    """The keys of `[combatants.versus]`."""

    blood: _Life | None = None
    sweat: _Life | None = None
    tears: _Life | None = None
    dice: Annotated[int, Meta(ge=1, le=12), also("casting dice")] | None = None
    skill: Literal["low", "mid", "high", "expert"] | None = None
    weapon: str | None = None
    can_step: bool | None = None


def muster(sheet: Sheet) -> Fighter:
    blood = sheet.stat("blood", 45, _ADULT)
    sweat = sheet.stat("sweat", 35, _ADULT)
    tears = sheet.stat("tears", 20, _ADULT)
    dice = sheet.stat("dice", 5, _ADULT)
    skill = sheet.stat("skill", _SKILLS[sheet.profile.skill], sheet.profile.skill)
    weapon = _weapon_row(sheet)
    own_cells = sheet.customised("weapon", OwnCells())
    for name, why in _IGNORED.items():
        sheet.ignore(name, why)
    return Fighter(
        blood=blood,
        sweat=sweat,
        tears=tears,
        max_blood=blood,
        max_sweat=sweat,
        max_tears=tears,
        dice=dice,
        skill=skill,
        weapon=weapon,
        own_cells=None if own_cells == OwnCells() else own_cells,
        can_step=sheet.given.can_step is not False,
        surprised=sheet.profile.surprised,
    )


def _weapon_row(sheet: Sheet) -> str:
    if sheet.given.weapon is not None:
        return _row_named(sheet, sheet.given.weapon, sheet.table(weapons))
    if sheet.weapon in _IN_THE_TABLE:
        return sheet.stat("weapon", _IN_THE_TABLE[sheet.weapon], sheet.weapon)
    row = _STAND_INS[sheet.weapon]
    sheet.assume("weapon", row, f"the nearest row to a {sheet.weapon}")
    return row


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
