"""Making a Fighter of what an encounter says."""

from typing import Annotated, Literal

from msgspec import Meta

from affray import Record, Sheet, also
from affray_versus.combatant import Fighter, OwnCells, Pool
from affray_versus.gear import take_up_arms
from affray_versus.tables.conversions import experience, hides, life_force, read_between, scaled

_Life = Annotated[int, Meta(ge=1, le=10_000)]
_ADULT = "the default adult"
_SKILLS = {"novice": "low", "trained": "mid", "veteran": "high", "master": "expert"}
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
    hide = _hide(sheet)
    blood, max_blood = _pool(sheet, "blood", 45, hide)
    sweat = _sweat(sheet, 35)
    tears, max_tears = _pool(sheet, "tears", 20, hide)
    dice = sheet.stat("dice", 5, _ADULT)
    skill = _skill(sheet)
    arms = take_up_arms(sheet)
    can_step = _can_step(sheet)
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
        can_step=can_step,
        surprised=sheet.profile.surprised,
    )


def _hide(sheet: Sheet) -> int:
    """The percentage that a beast's hide adds. Anyone else's armour class is put down to armour."""
    ac = sheet.block.ac
    is_beast = any(strike.kind == "natural" for strike in sheet.block.strikes)
    if ac is None or not is_beast or sheet.armor != "none":
        sheet.ignore("ac", "armour does nothing in a Versus action, and only a beast has a hide")
        return 0
    reached = [row.percent for row in sheet.table(hides).values() if ac <= row.worst_ac]
    why = f"AC {ac}, as a percentage added to Blood and Tears"
    return sheet.stat("hide", max(reached, default=0), why, by=hides)


def _pool(sheet: Sheet, pool: Pool, adult: int, hide: int) -> tuple[int, int]:
    """What a fighter starts with of Blood or Tears, and its maximum."""
    hp, max_hp = sheet.block.hp, sheet.block.max_hp
    toughness = 1 + hide / 100
    if hp is None or max_hp is None or getattr(sheet.given, pool) is not None:
        why = f"{_ADULT}, and a hide" if hide else _ADULT
        full = sheet.stat(pool, scaled(adult, toughness), why, by=hides if hide else None)
        return full, full
    rows = [(row.hp, row.blood_and_tears) for row in sheet.table(life_force).values()]
    start, full = (
        scaled(adult, read_between(rows, each) / 100 * toughness) for each in (hp, max_hp)
    )
    why = f"{hp} hp" if hp == max_hp else f"{hp} of {max_hp} hp, and {full} when whole"
    return sheet.stat(pool, start, why, by=life_force), full


def _sweat(sheet: Sheet, adult: int) -> int:
    """Wounds take Blood and Tears, so Sweat goes by full hit points."""
    max_hp = sheet.block.max_hp
    if max_hp is None:
        return sheet.stat("sweat", adult, _ADULT)
    percent = read_between(
        [(row.hp, row.sweat) for row in sheet.table(life_force).values()], max_hp
    )
    return sheet.stat("sweat", scaled(adult, percent / 100), f"{max_hp} hp", by=life_force)


def _skill(sheet: Sheet) -> str:
    thac0, level, rows = sheet.block.thac0, sheet.block.level, sheet.table(experience)
    if thac0 is not None:
        why = f"THAC0 {thac0}"
        reached = {name: -row.worst_thac0 for name, row in rows.items() if thac0 <= row.worst_thac0}
    elif level is not None:
        why = f"level {level}"
        reached = {name: row.least_level for name, row in rows.items() if level >= row.least_level}
    else:
        return sheet.stat("skill", _SKILLS[sheet.profile.skill], sheet.profile.skill)
    best = max(reached, key=lambda name: reached[name], default="low")
    return sheet.stat("skill", best, why, by=experience)


def _can_step(sheet: Sheet) -> bool:
    if sheet.block.move == 0:
        return sheet.stat("can_step", False, "a move of 0")
    sheet.ignore("move", "everyone who can step closes at the same pace")
    return sheet.given.can_step is not False
