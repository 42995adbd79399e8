"""Turning an encounter's combatants into a rule set's, and rolling their hit points."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from affray.core.codec import from_plain, to_plain
from affray.core.dice import keyed_faces, throw
from affray.core.errors import PluginError
from affray.core.events import Event, FightBegan, Joined, Rolled
from affray.core.names import match, quoted, suggest
from affray.core.parties import Combatant, Profile
from affray.core.rng import Keys
from affray.encounter.model import Encounter, Entry, Recruit, lineup_of
from affray.reading.places import Problems
from affray.rulebook.compiler import Rulebook
from affray.rulebook.sheet import Sheet, SheetLine, finished

_HIT_POINTS = "hit_points"


@dataclass(frozen=True, slots=True)
class Statistics:
    """What a rule set made of one entry with these hit points."""

    profile: Profile
    stats: dict[str, Any]
    lines: tuple[SheetLine, ...]
    warnings: tuple[str, ...]


class Muster:
    """`typical` has each combatant's statistics by id, with average hit points where they roll."""

    def __init__(self, encounter: Encounter, rulebook: Rulebook, problems: Problems) -> None:
        self._encounter, self._rulebook, self._problems = encounter, rulebook, problems
        self._entries = {id(entry): entry for entry in lineup_of(encounter).entries}
        self._statistics = lru_cache(maxsize=8192)(self._work_out)
        self.typical = {
            recruit.id: self._statistics(id(recruit.entry), _typical_hit_points(recruit))
            for recruit in lineup_of(encounter).recruits
        }
        self.varies = any(
            each.hit_points and each.hit_points.dice for each in lineup_of(encounter).entries
        )

    def events(self, keys: Keys | None) -> list[Event]:
        """Everyone joins. With a fight's `keys`, hit points are rolled and not averaged."""
        events: list[Event] = [FightBegan(self._encounter.name, lineup_of(self._encounter).field)]
        for recruit in lineup_of(self._encounter).recruits:
            entry, made, rolls = recruit.entry, self.typical[recruit.id], []
            if keys and entry.hit_points and (dice := entry.hit_points.dice):
                faces = throw(dice, keyed_faces(keys.take(recruit.id, _HIT_POINTS)))
                rolls = [Rolled(recruit.id, _HIT_POINTS, str(dice), faces, dice.total(faces))]
                made = self._statistics(id(entry), max(1, rolls[0].total))
            joined = Joined(
                recruit.id, recruit.name, entry.side, recruit.at, made.profile, made.stats
            )
            events += [joined, *rolls]
        return events

    def _work_out(self, entry_id: int, hp: int | None) -> Statistics:
        rulebook, entry = self._rulebook, self._entries[entry_id]
        self._check_tactic(entry)
        profile = entry.profile
        if entry.hit_points:
            block = profile.block.replace(hp=hp, max_hp=entry.hit_points.most or hp)
            profile = replace(profile, block=block)
        table = match(rulebook.name, entry.overrides) or rulebook.name
        system = (table, rulebook.ruleset.overrides)
        settings = rulebook.wiring.settings
        sheet = Sheet(entry, profile, self._encounter, system, settings, self._problems)
        plain = to_plain(rulebook.ruleset.muster(sheet))
        self._require_immutable(from_plain(plain, rulebook.ruleset.combatant))
        stats = {key: plain[key] for key in plain if key not in Combatant.__struct_fields__}
        # `to_plain` sorts the statistics, just as a log will give them back.
        return Statistics(profile, to_plain(stats), *finished(sheet))

    def _check_tactic(self, entry: Entry) -> None:
        tactic, known = entry.profile.tactic, self._rulebook.wiring.tactics
        if tactic not in known:
            cause = f"unknown tactic {quoted(tactic)}; {suggest(tactic, known)}"
            self._problems.add(entry.places["tactic"], cause)

    def _require_immutable(self, combatant: Combatant) -> None:
        """Fights share their starting values, so a list changed in one would leak into the next."""
        for name in combatant.__struct_fields__:
            try:
                hash(getattr(combatant, name))
            except TypeError:
                raise PluginError(
                    f"{self._rulebook.name}: {type(combatant).__name__}.{name} can be changed in "
                    "place; use a tuple or a frozen Struct"
                ) from None


def _typical_hit_points(recruit: Recruit) -> int | None:
    hit_points = recruit.entry.hit_points
    if hit_points is None:
        return None
    if hit_points.dice:
        return max(1, int(hit_points.dice.average + 0.5))
    return hit_points.each[recruit.copy % len(hit_points.each)]
