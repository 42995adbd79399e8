"""The seven character classes and the normal human, with the figures of the Basic/Expert game."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from types import MappingProxyType

from msgspec.structs import astuple

from affray.core.model.dice import Dice
from affray.core.model.records import Record


class Saves(Record):
    """What a d20 must reach in each of the five saving throws."""

    death: int
    wands: int
    paralysis: int
    breath: int
    spells: int

    def against(self, danger: str) -> int:
        """The figure for a danger such as `poison`. One that is not known counts as a spell."""
        for words, figure in (
            (("death", "poison", "venom", "disease"), self.death),
            (("wand",), self.wands),
            (("paraly", "petrif", "stone", "grapple"), self.paralysis),
            (("breath",), self.breath),
        ):
            if any(word in danger.lower() for word in words):
                return figure
        return self.spells


class ClassBand(Record):
    """A class's figures from `level` until its next band."""

    level: int
    thac0: int
    saves: Saves


class CharacterClass(Record):
    """It gains a hit `die` at each level up to `most_dice`, and then `flat` hit points."""

    die: int
    flat: int
    bands: tuple[ClassBand, ...]
    most_dice: int = 9


class ClassFigures(Record):
    """What a class has at one level. `fighter_level` is that of a fighter who attacks as well."""

    thac0: int
    saves: Saves
    hit_dice: Dice
    fighter_level: int


def _bands(*rows: tuple[int, ...]) -> tuple[ClassBand, ...]:
    return tuple(ClassBand(level, thac0, Saves(*saves)) for level, thac0, *saves in rows)


# A row is its first level, THAC0, and saves against death, wands, paralysis, breath and spells.
_FIGHTER = _bands(
    (1, 19, 12, 13, 14, 15, 16),
    (4, 17, 10, 11, 12, 13, 14),
    (7, 14, 8, 9, 10, 10, 12),
    (10, 12, 6, 7, 8, 8, 10),
    (13, 10, 4, 5, 6, 5, 8),
)
_CLERIC = _bands(
    (1, 19, 11, 12, 14, 16, 15),
    (5, 17, 9, 10, 12, 14, 12),
    (9, 14, 6, 7, 9, 11, 9),
    (13, 12, 3, 5, 7, 8, 7),
)
_MAGIC_USER = _bands(
    (1, 19, 13, 14, 13, 16, 15),
    (6, 17, 11, 12, 11, 14, 12),
    (11, 14, 8, 9, 8, 11, 8),
)
_THIEF = _bands(
    (1, 19, 13, 14, 13, 16, 15),
    (5, 17, 12, 13, 11, 14, 13),
    (9, 14, 10, 11, 9, 12, 10),
    (13, 12, 8, 9, 7, 10, 8),
)
_DWARF = _bands(
    (1, 19, 8, 9, 10, 13, 12),
    (4, 17, 6, 7, 8, 10, 10),
    (7, 14, 4, 5, 6, 7, 8),
    (10, 12, 2, 3, 4, 4, 6),
)
_ELF = _bands(
    (1, 19, 12, 13, 13, 15, 15),
    (4, 17, 10, 11, 11, 13, 12),
    (7, 14, 8, 9, 9, 10, 10),
    (10, 12, 6, 7, 8, 8, 8),
)

CLASSES: Mapping[str, CharacterClass] = MappingProxyType(
    {
        "fighter": CharacterClass(8, 2, _FIGHTER),
        "cleric": CharacterClass(6, 1, _CLERIC),
        "magic-user": CharacterClass(4, 1, _MAGIC_USER),
        "thief": CharacterClass(4, 2, _THIEF),
        "dwarf": CharacterClass(8, 3, _DWARF),
        "elf": CharacterClass(6, 2, _ELF),
        "halfling": CharacterClass(6, 0, _DWARF[:3], most_dice=8),
        "normal human": CharacterClass(4, 0, _bands((0, 20, 14, 15, 16, 17, 18)), most_dice=1),
    }
)
"""The seven classes and the `normal human`, by name."""


def class_figures(classes: Iterable[str], level: int, constitution: int = 10) -> ClassFigures:
    """The best figures of any of these classes. With none, or at level 0, a normal human's."""
    named = tuple(classes if level else ()) or ("normal human",)
    return _best(named, level, ability_modifier(constitution))


def ability_modifier(score: int) -> int:
    """The Basic/Expert modifier for an ability score, from -3 to +3."""
    return sum(score >= least for least in (4, 6, 9, 13, 16, 18)) - 3


@lru_cache(maxsize=256)
def _best(classes: tuple[str, ...], level: int, per_die: int) -> ClassFigures:
    every = [_at_level(CLASSES[name], level, per_die) for name in classes]
    return ClassFigures(
        min(each.thac0 for each in every),
        Saves(*map(min, zip(*(astuple(each.saves) for each in every), strict=True))),
        max((each.hit_dice for each in every), key=lambda dice: dice.average),
        max(each.fighter_level for each in every),
    )


def _at_level(career: CharacterClass, level: int, per_die: int) -> ClassFigures:
    band = next(each for each in reversed(career.bands) if each.level <= level)
    dice = min(max(level, 1), career.most_dice)
    flat = career.flat * (level - dice) + per_die * dice
    hit_dice = Dice(f"{dice}d{career.die}" + (f"{flat:+}" if flat else ""))
    if len(career.bands) == 1:
        return ClassFigures(band.thac0, band.saves, hit_dice, 0)
    # Every class has the same steps of THAC0. A fighter takes one in three levels, others in more.
    levels_a_step = career.bands[1].level - 1
    return ClassFigures(band.thac0, band.saves, hit_dice, 1 + (level - 1) * 3 // levels_a_step)
