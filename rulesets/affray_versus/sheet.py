"""Making a Fighter of what an encounter says."""

from typing import Annotated, Literal

from msgspec import Meta

from affray import Record, Sheet, also
from affray_versus.combatant import ADULT_LIFE, Fighter, OwnCells
from affray_versus.gear import take_up_arms
from affray_versus.registry import missiles
from affray_versus.stat_blocks import (
    ADULT,
    blood_or_tears,
    full_sweat,
    hide_percent,
    may_step,
    note_class,
    skill_level,
)

_Life = Annotated[int, Meta(ge=1, le=10_000)]
_IGNORED = {
    "armor": "armour does nothing in a Versus action",
    "shield": "shields do nothing in a Versus action",
    "strength": "damage depends only on the weapon and the wager",
    "dexterity": "cards depend only on skill and Reach",
    "intelligence": "cards depend only on skill and Reach",
    "size": "everyone fills one square, and only hit points change life force",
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
    hide = hide_percent(sheet)
    blood, max_blood = blood_or_tears(sheet, "blood", ADULT_LIFE["blood"], hide)
    sweat = full_sweat(sheet, ADULT_LIFE["sweat"])
    tears, max_tears = blood_or_tears(sheet, "tears", ADULT_LIFE["tears"], hide)
    dice = sheet.stat("dice", 5, ADULT)
    skill = skill_level(sheet)
    carried = missiles.carried(sheet)
    arms = take_up_arms(sheet, shoots=bool(carried))
    can_step = may_step(sheet)
    note_class(sheet)
    for name, why in _IGNORED.items():
        sheet.ignore(name, why)
    return Fighter(
        blood=blood,
        sweat=sweat,
        tears=tears,
        max_blood=max_blood,
        max_sweat=sweat,
        max_tears=max_tears,
        dice=dice,
        skill=skill,
        weapon=arms.row,
        own_cells=None if arms.cells == OwnCells() else arms.cells,
        routine=arms.routine,
        missiles=carried,
        can_step=can_step,
        surprised=sheet.profile.surprised,
    )
