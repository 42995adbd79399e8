"""How a character's statistics follow from an encounter."""

from bisect import bisect_right
from typing import Annotated, Any

from msgspec import Meta

from affray import Record, Sheet, also
from affray_melee_phase.combatant import DOWNING_WOUNDS, Character, Direction, Stamina
from affray_melee_phase.gear import Wielded, armor_worn, weapon_wielded
from affray_melee_phase.registry import missiles
from affray_melee_phase.stat_blocks import Figure, Figures, aim, convert
from affray_melee_phase.tables import Bonus, Rating, Reach

_SHIELD = 2
_LOWEST_SCORES = (3, 8, 14, 18)
"""The lowest strength or dexterity that gives a Vigor or Finesse of 1, 2, 3 and 4."""


class Overrides(Record):
    """The keys of `[combatants.melee-phase]`."""

    vigor: Rating | None = None
    finesse: Annotated[int, Meta(ge=0, le=20)] | None = None
    skill: Annotated[Rating | None, also("weapon skill")] = None
    evasion: Rating | None = None
    level: Rating | None = None
    morale: Bonus | None = None
    actions: Annotated[Annotated[int, Meta(ge=0, le=20)] | None, also("melee actions")] = None
    reach: Reach | None = None
    alt_reach: Annotated[Reach | None, also("alternative reach")] = None
    attack: Bonus | None = None
    defense: Annotated[Bonus | None, also("defence")] = None
    damage: Bonus | None = None
    ap: Rating | None = None
    protection: Rating | None = None
    helmet: Rating | None = None
    shield: Rating | None = None
    facing: Direction | None = None
    frailty: Rating | None = None
    stamina: Stamina | None = None
    wounds: Annotated[int, Meta(ge=0, lt=DOWNING_WOUNDS)] | None = None
    odd_turn_actions: Annotated[int, Meta(ge=0, le=20)] | None = None


class _Training(Record):
    skill: int
    level: int
    morale: int
    actions: int


_TRAINING = {
    "novice": _Training(skill=0, level=0, morale=2, actions=1),
    "trained": _Training(skill=1, level=1, morale=2, actions=1),
    "veteran": _Training(skill=2, level=3, morale=3, actions=1),
    "master": _Training(skill=3, level=6, morale=3, actions=2),
}


def muster(sheet: Sheet) -> Character:
    carried = missiles.carried(sheet)
    weapon = weapon_wielded(sheet, shoots=bool(carried))
    figures, routine = convert(sheet, _usual_figures(sheet, weapon), weapon, shoots=bool(carried))
    if carried:
        figures["aim"] = aim(sheet, figures, _rating(sheet.profile.dexterity))
    sheet.ignore("intelligence", "no rule uses it")
    sheet.ignore("size", "everyone fills one hex")
    sheet.ignore("restricted", "only walls and other characters hinder a weapon")
    stats: dict[str, Any] = {}
    for name, figure in figures.items():
        stats[name] = sheet.stat(name, figure.value, figure.why, by=figure.by)
        if name == "reach":
            stats["alt_reach"] = _alternative_reach(sheet, weapon, stats[name])
    stats |= _overridden(sheet, "frailty", "stamina", "wounds", "odd_turn_actions")
    routine = tuple(each.replace(**_overridden(sheet, "damage", "ap")) for each in routine)
    if len(routine) > 1:
        attacks = ", ".join(f"{each.name or 'attack'} {each.damage}" for each in routine)
        sheet.assume("routine", attacks, "each attack's weapon damage, the heaviest first")
    return Character(
        **stats,
        routine=routine,
        missiles=carried,
        armed=weapon.row.armed,
        facing=sheet.given.facing or "east",
        faces_foe_at_start=sheet.given.facing is None,
    )


def _usual_figures(sheet: Sheet, weapon: Wielded) -> Figures:
    """What the profile and the gear give, before any stat block."""
    profile = sheet.profile
    training, worn = _TRAINING[profile.skill], armor_worn(sheet)
    return {
        "vigor": Figure(_rating(profile.strength), f"strength {profile.strength}"),
        "finesse": Figure(_rating(profile.dexterity), f"dexterity {profile.dexterity}"),
        "skill": Figure(training.skill, profile.skill),
        "evasion": Figure(training.skill, profile.skill),
        "level": Figure(training.level, profile.skill),
        "morale": Figure(training.morale, profile.skill),
        "actions": Figure(training.actions, profile.skill),
        "reach": Figure(weapon.row.reach, weapon.name),
        "attack": Figure(weapon.row.attack, weapon.name),
        "defense": Figure(weapon.row.defense, weapon.name),
        "damage": Figure(weapon.row.damage, weapon.name),
        "ap": Figure(weapon.row.ap, weapon.name),
        "protection": Figure(worn.protection, _worn(profile.armor)),
        "helmet": Figure(worn.helmet, _worn(profile.armor)),
        "shield": Figure(_SHIELD if profile.shield else 0, _carried(profile.shield)),
    }


def _overridden(sheet: Sheet, *names: str) -> dict[str, int]:
    return {name: given for name in names if (given := getattr(sheet.given, name)) is not None}


def _rating(score: int) -> int:
    return bisect_right(_LOWEST_SCORES, score)


def _worn(name: str) -> str:
    return "no armour" if name == "none" else name


def _carried(shield: bool) -> str:
    return "shield" if shield else "no shield"


def _alternative_reach(sheet: Sheet, weapon: Wielded, reach: int) -> int | None:
    given: int | None = sheet.given.alt_reach
    if given is not None:
        if given >= reach:
            sheet.reject("alt_reach", f"it must be less than the Reach, which is {reach}")
        return sheet.stat("alt_reach", given)
    usual = weapon.row.alt_reach
    if sheet.given.reach is not None or usual is None or usual >= reach:
        return None
    return sheet.stat("alt_reach", usual, weapon.name)
