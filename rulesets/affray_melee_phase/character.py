"""A character's statistics, and how they follow from an encounter."""

from bisect import bisect_right
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from affray import Combatant, Record, Sheet, also
from affray_melee_phase.hexes import Direction
from affray_melee_phase.registry import rules

DOWNING_WOUNDS = 2
_SHIELD = 2
_LOWEST_SCORES = (3, 8, 14, 18)
"""The lowest strength or dexterity that gives a Vigor or Finesse of 1, 2, 3 and 4."""

_Rating = Annotated[int, Meta(ge=0, le=100)]
_Bonus = Annotated[int, Meta(ge=-100, le=100)]
_Reach = Annotated[int, Meta(ge=0, le=10)]


class Character(Combatant, kw_only=True):
    """`attack`, `defense`, `damage` and `ap` are the weapon's. A second Wound is being Downed."""

    vigor: int
    finesse: int
    skill: int
    evasion: int
    level: int
    morale: int
    actions: int
    armed: bool
    reach: int
    alt_reach: int | None
    attack: int
    defense: int
    damage: int
    ap: int
    protection: int
    helmet: int
    shield: int
    facing: Direction
    faces_foe_at_start: bool

    wounds: int = 0
    dazed: bool = False
    held_through: int = -1
    """The last Turn for which a Grapple holds it."""
    actions_left: int = 0
    """Its uncommitted Melee Actions."""
    times_attacked: int = 0
    """In the finished steps of this Turn."""


class Weapon(Record):
    """A row of the weapon table. One who is not `armed` defends with Evasion."""

    reach: _Reach
    damage: _Bonus
    alt_reach: _Reach | None = None
    attack: _Bonus = 0
    defense: _Bonus = 0
    ap: _Rating = 0
    armed: bool = True


class Armor(Record):
    """A row of the armour table."""

    protection: _Rating
    helmet: _Rating


class Overrides(Record):
    """The keys of `[combatants.melee-phase]`."""

    vigor: _Rating | None = None
    finesse: Annotated[int, Meta(ge=0, le=20)] | None = None
    skill: Annotated[_Rating | None, also("weapon skill")] = None
    evasion: _Rating | None = None
    level: _Rating | None = None
    morale: _Bonus | None = None
    actions: Annotated[Annotated[int, Meta(ge=0, le=20)] | None, also("melee actions")] = None
    reach: _Reach | None = None
    alt_reach: Annotated[_Reach | None, also("alternative reach")] = None
    attack: _Bonus | None = None
    defense: Annotated[_Bonus | None, also("defence")] = None
    damage: _Bonus | None = None
    ap: _Rating | None = None
    protection: _Rating | None = None
    helmet: _Rating | None = None
    shield: _Rating | None = None
    facing: Direction | None = None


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

_HERE = Path(__file__).parent
weapons = rules.table("weapons", Weapon, _HERE / "weapons.toml", "Each weapon's Reach and bonuses.")
armor = rules.table("armor", Armor, _HERE / "armor.toml", "Each armour's Protection and helmet.")


def muster(sheet: Sheet) -> Character:
    profile = sheet.profile
    training = _TRAINING[profile.skill]
    weapon = sheet.customised("weapon", sheet.table(weapons)[sheet.weapon])
    worn = sheet.customised("armor", sheet.table(armor)[sheet.armor])
    if sheet.weapon == "longbow":
        sheet.assume("weapon", "longbow", "swung as a stave, since these rules have no missiles")
    sheet.ignore("intelligence", "no rule uses it")
    sheet.ignore("size", "everyone fills one hex")
    sheet.ignore("restricted", "only walls and other characters hinder a weapon")
    return Character(
        vigor=sheet.stat("vigor", _rating(profile.strength), f"strength {profile.strength}"),
        finesse=sheet.stat("finesse", _rating(profile.dexterity), f"dexterity {profile.dexterity}"),
        skill=sheet.stat("skill", training.skill, profile.skill),
        evasion=sheet.stat("evasion", training.skill, profile.skill),
        level=sheet.stat("level", training.level, profile.skill),
        morale=sheet.stat("morale", training.morale, profile.skill),
        actions=sheet.stat("actions", training.actions, profile.skill),
        armed=weapon.armed,
        reach=(reach := sheet.stat("reach", weapon.reach, profile.weapon)),
        alt_reach=_alternative_reach(sheet, weapon, reach),
        attack=sheet.stat("attack", weapon.attack, profile.weapon),
        defense=sheet.stat("defense", weapon.defense, profile.weapon),
        damage=sheet.stat("damage", weapon.damage, profile.weapon),
        ap=sheet.stat("ap", weapon.ap, profile.weapon),
        protection=sheet.stat("protection", worn.protection, _worn(profile.armor)),
        helmet=sheet.stat("helmet", worn.helmet, _worn(profile.armor)),
        shield=sheet.stat("shield", _SHIELD * profile.shield, _carried(profile.shield)),
        facing=sheet.given.facing or "east",
        faces_foe_at_start=sheet.given.facing is None,
    )


def _rating(score: int) -> int:
    return bisect_right(_LOWEST_SCORES, score)


def _worn(name: str) -> str:
    return "no armour" if name == "none" else name


def _carried(shield: bool) -> str:
    return "shield" if shield else "no shield"


def _alternative_reach(sheet: Sheet, weapon: Weapon, reach: int) -> int | None:
    given: int | None = sheet.given.alt_reach
    if given is not None:
        if given >= reach:
            sheet.reject("alt_reach", f"it must be less than the Reach, which is {reach}")
        return sheet.stat("alt_reach", given)
    if sheet.given.reach is not None or weapon.alt_reach is None or weapon.alt_reach >= reach:
        return None
    return sheet.stat("alt_reach", weapon.alt_reach, sheet.profile.weapon)
