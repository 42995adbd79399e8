"""Life force, skill and stepping: from a stat block's figures, or else as for an ordinary adult."""

from affray import Sheet, note_class_saves
from affray_versus.combatant import Pool
from affray_versus.tables.conversions import experience, hides, life_force, read_between, scaled

ADULT = "the default adult"
_SKILLS = {"novice": "low", "trained": "mid", "veteran": "high", "master": "expert"}


def hide_percent(sheet: Sheet) -> int:
    """The percentage that a beast's hide adds. Anyone else's armour class is put down to armour."""
    ac = sheet.block.ac
    is_beast = any(strike.kind == "natural" for strike in sheet.block.strikes)
    if ac is None or not is_beast or sheet.armor != "none":
        sheet.ignore("ac", "armour does nothing in a Versus action, and only a beast has a hide")
        return 0
    reached = [row.percent for row in sheet.table(hides).values() if ac <= row.worst_ac]
    why = f"AC {ac}, as a percentage added to Blood and Tears"
    return sheet.stat("hide", max(reached, default=0), why, by=hides)


def blood_or_tears(sheet: Sheet, pool: Pool, adult: int, hide: int) -> tuple[int, int]:
    """What a fighter starts with of Blood or Tears, and its maximum."""
    hp, max_hp = sheet.block.hp, sheet.block.max_hp
    toughness = 1 + hide / 100
    if hp is None or max_hp is None or getattr(sheet.given, pool) is not None:
        why = f"{ADULT}, and a hide" if hide else ADULT
        full = sheet.stat(pool, scaled(adult, toughness), why, by=hides if hide else None)
        return full, full
    rows = [(row.hp, row.blood_and_tears) for row in sheet.table(life_force).values()]
    start, full = (
        scaled(adult, read_between(rows, each) / 100 * toughness) for each in (hp, max_hp)
    )
    why = f"{hp} hp" if hp == max_hp else f"{hp} of {max_hp} hp, and {full} when whole"
    return sheet.stat(pool, start, why, by=life_force), full


def full_sweat(sheet: Sheet, adult: int) -> int:
    """Wounds take Blood and Tears, so Sweat goes by full hit points."""
    max_hp = sheet.block.max_hp
    if max_hp is None:
        return sheet.stat("sweat", adult, ADULT)
    percent = read_between(
        [(row.hp, row.sweat) for row in sheet.table(life_force).values()], max_hp
    )
    return sheet.stat("sweat", scaled(adult, percent / 100), f"{max_hp} hp", by=life_force)


def skill_level(sheet: Sheet) -> str:
    """The best skill that a THAC0, or else a level, reaches. With neither, the profile's."""
    thac0, level, rows = sheet.block.thac0, sheet.block.fighter_level, sheet.table(experience)
    if thac0 is not None:
        why = f"THAC0 {thac0}"
        # A lower THAC0 is better, so it is negated for `max` below.
        reached = {name: -row.worst_thac0 for name, row in rows.items() if thac0 <= row.worst_thac0}
    elif level is not None:
        why = sheet.block.training
        reached = {name: row.least_level for name, row in rows.items() if level >= row.least_level}
    else:
        return sheet.stat("skill", _SKILLS[sheet.profile.skill], sheet.profile.skill)
    best = max(reached, key=lambda name: reached[name], default="low")
    return sheet.stat("skill", best, why, by=experience)


def note_class(sheet: Sheet) -> None:
    sheet.ignore("wisdom", "this game has no such score")
    note_class_saves(sheet, sheet.block.fighter_level)


def may_step(sheet: Sheet) -> bool:
    if sheet.block.move == 0:
        return sheet.stat("can_step", False, "a move of 0")
    sheet.ignore("move", "everyone who can step closes at the same pace")
    return sheet.given.can_step is not False
