"""From a combatant's keys to its Profile, with the stat block read and the gear looked up."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from affray.core.names import quoted, slug
from affray.core.parties import Profile, Size, Skill
from affray.core.records import Record
from affray.core.stat_block import StatBlock
from affray.encounter.blocks import figures
from affray.encounter.blocks.figures import HitDice, HitPoints, Remarks
from affray.encounter.blocks.gear import Kit, read_kit
from affray.encounter.blocks.routine import Routine
from affray.encounter.catalogue import Catalogue, Kind
from affray.encounter.schema import CombatantKeys
from affray.reading.places import Place, Problems

T = TypeVar("T")
_HIGHEST_SCORE = 18
_SKILLS: tuple[tuple[int, Skill], ...] = (
    (6, "master"),
    (3, "veteran"),
    (1, "trained"),
    (0, "novice"),
)
_SIZES: Mapping[str, Size] = {
    "tiny": "small", "small": "small", "medium": "medium", "large": "large", "huge": "large",
}  # fmt: skip


class Description(Record):
    """A profile whose block still lacks its hit points, since those differ from copy to copy."""

    profile: Profile
    hit_points: HitPoints | None
    left_out: tuple[str, ...]
    guesses: tuple[str, ...]


class ProfileReader:
    """Reads one combatant. `places` has the place of each key that was given."""

    def __init__(
        self,
        keys: CombatantKeys,
        places: Mapping[str, Place],
        catalogues: Mapping[Kind, Catalogue],
        problems: Problems,
    ) -> None:
        self._keys, self._places, self._problems = keys, places, problems
        self._catalogues = catalogues
        self._remarks, self._kit = Remarks(), Kit()

    def read(self) -> Description:
        keys = self._keys
        strength = self._figure("strength", figures.read_strength) or (10, 0)
        kit = self._read_kit()
        routine = self._routine(kit)
        hit_dice = self._figure("hd", figures.read_hit_dice)
        hit_dice = hit_dice or self._figure("level", figures.read_hit_dice)
        block = self._block(hit_dice, routine, strength)
        weapon = kit.weapon or routine.weapon
        profile = Profile(
            skill=keys.skill if hit_dice is None else _skill_at(hit_dice.level),
            strength=min(strength[0], _HIGHEST_SCORE),
            dexterity=self._score("dexterity", figures.read_score),
            intelligence=self._score("intelligence", figures.read_intelligence),
            size=_SIZES[keys.size],
            weapon=weapon.name if weapon else "unarmed",
            armor=kit.armor.name if kit.armor else "none",
            shield=keys.shield or kit.shield,
            surprised=keys.surprised,
            tactic=slug(keys.tactic) or keys.tactic,
            sidearms=tuple(item.name for item in kit.sidearms),
            block=block,
        )
        if hit_dice and not (weapon or routine.strikes or kit.sidearms or "weapon" in self._places):
            self._remarks.guesses.append("it has no attack or weapon, and so fights bare-handed")
        hit_points = self._hit_points(hit_dice)
        left_out = dict.fromkeys([*block.traits, *self._remarks.left_out])
        return Description(
            profile, hit_points, tuple(left_out), tuple(dict.fromkeys(self._remarks.guesses))
        )

    def _block(
        self, hit_dice: HitDice | None, routine: Routine, strength: tuple[int, int]
    ) -> StatBlock:
        size = self._keys.size
        traits = dict.fromkeys([*filter(None, self._keys.traits), *routine.effects])
        return StatBlock(
            hd=hit_dice.printed if hit_dice else None,
            level=hit_dice.level if hit_dice else None,
            ac=_first_given(
                self._figure("ac", self._armor_class),
                self._figure("aac", partial(self._armor_class, ascending=True)),
            ),
            thac0=_first_given(
                self._figure("thac0", figures.read_thac0),
                self._figure("attack_bonus", figures.read_attack_bonus),
                hit_dice.thac0 if hit_dice else None,
            ),
            strikes=routine.strikes,
            routines=float(routine.rate),
            move=self._figure("move", figures.read_move),
            morale=self._figure("morale", figures.read_morale),
            strength=strength if strength > (_HIGHEST_SCORE, 0) else None,
            size="tiny" if size == "tiny" else "huge" if size == "huge" else None,
            traits=tuple(traits),
        )

    def _hit_points(self, hit_dice: HitDice | None) -> HitPoints | None:
        given = self._figure("hp", figures.read_hit_points)
        if given and len(given.each) not in (0, 1, self._keys.count):
            self._remarks.guesses.append(
                f"it lists {len(given.each)} hit points for a count of {self._keys.count}, "
                "so copies take them in turn"
            )
        return given or (hit_dice.hit_points if hit_dice else None)

    def _score(self, key: str, read: Callable[[str, Remarks], int]) -> int:
        score = self._figure(key, read)
        if score is not None and score > _HIGHEST_SCORE:
            self._remarks.guesses.append(f"its {key} of {score} is played as {_HIGHEST_SCORE}")
        return 10 if score is None else min(score, _HIGHEST_SCORE)

    def _armor_class(self, text: str, remarks: Remarks, *, ascending: bool = False) -> int:
        """The brackets in `3 (chain, shield)` say what is worn."""
        figure, _, brackets = text.partition("(")
        if any(map(str.isalpha, brackets)):
            unknown = read_kit(brackets.replace(")", ","), self._catalogues, self._kit, remarks)
            text = f"{figure}({', '.join(unknown)})"
        return figures.read_armor_class(text, remarks, ascending=ascending)

    def _read_kit(self) -> Kit:
        kit = self._kit
        typed = [("weapon", "weapon", self._keys.weapon), ("armor", "armor", self._keys.armor)]
        typed += [("sidearms", "weapon", each) for each in self._keys.sidearms]
        for key, kind, text in typed:
            catalogue = self._catalogues["armor" if kind == "armor" else "weapon"]
            if item := catalogue.find(text):
                kit.add(item, is_armor=kind == "armor", is_sidearm=key == "sidearms")
            elif unknown := read_kit(text, self._catalogues, kit, self._remarks):
                self._report_unknown(kind, unknown[0], catalogue, self._places[key])
        carried = read_kit(self._keys.gear, self._catalogues, kit, self._remarks)
        self._remarks.left_out += carried
        return kit

    def _report_unknown(self, kind: str, typed: str, catalogue: Catalogue, place: Place) -> None:
        if self._problems.full:
            hint = ""
        elif close := catalogue.nearest(typed, 0.78):
            hint = f"did you mean {close!r}?"
        else:
            table = "weapons" if kind == "weapon" else "armor"
            hint = (
                f"the nearest name is {catalogue.nearest(typed)!r}. If it is something else, "
                f"define it under [{table}.NAME] as `like` a standard one"
            )
        self._problems.add(place, f"unknown {kind} {quoted(typed)}; {hint}")

    def _routine(self, kit: Kit) -> Routine:
        attacks, damage = (self._figure(key, lambda text, _: text) for key in ("attacks", "damage"))
        if not attacks and not damage:
            return Routine()
        from affray.encounter.blocks.attacks import read_routine  # Slow to compile its patterns.

        try:
            weapons = self._catalogues["weapon"]
            return read_routine(attacks or "", damage or "", kit.weapon, weapons, self._remarks)
        except ValueError as error:
            self._problems.add(self._places["damage" if damage else "attacks"], str(error))
            return Routine()

    def _figure(self, key: str, read: Callable[[str, Remarks], T]) -> T | None:
        value: Any = getattr(self._keys, key)
        try:
            text = "" if value is None else figures.tidy(value)
            return read(text, self._remarks) if text else None
        except ValueError as error:
            self._problems.add(self._places[key], str(error))
            return None


def _skill_at(level: int) -> Skill:
    return next(skill for least, skill in _SKILLS if level >= least)


def _first_given(*figures: int | None) -> int | None:
    return next((figure for figure in figures if figure is not None), None)
