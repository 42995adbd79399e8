"""An encounter made ready under one rulebook, so that it can be fought any number of times."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from affray.core.codec import from_plain, to_plain
from affray.core.errors import InputError, PluginError
from affray.core.events import Event, FightBegan, Joined
from affray.core.fight import Fight
from affray.core.inputs import Inputs
from affray.core.keyed import Keys
from affray.core.names import match, quoted, suggest
from affray.core.parties import Combatant
from affray.core.recorded import Journal, RecordedFight
from affray.core.state import Store
from affray.encounter.examples import locate
from affray.encounter.model import Encounter, Entry
from affray.encounter.reader import EncounterReader, read_encounter_file
from affray.reading.places import Place, Problems
from affray.rulebook.blame import blaming
from affray.rulebook.compiling import compile_sources
from affray.rulebook.loading import installed_systems
from affray.rulebook.ruleset import Sheet, SheetLine
from affray.rulebook.sources import PluginSource

EncounterLike = Encounter | str | Path | Mapping[str, Any]


def load_encounter(encounter: EncounterLike) -> Encounter:
    """Read an encounter from a file, an example's name, or a dict in the shape of the file."""
    if isinstance(encounter, Encounter):
        return encounter
    if isinstance(encounter, Mapping):
        return EncounterReader(installed_systems()).read(encounter, Place("the encounter"))
    return read_encounter_file(locate(encounter), installed_systems())


class Stage:
    """Everything before round 1 is the same in every fight, so it is worked out once."""

    def __init__(self, encounter: Encounter, sources: Sequence[PluginSource]) -> None:
        self.encounter = encounter
        self.rulebook = rulebook = compile_sources(sources, encounter.sides)
        self.homes = rulebook.plugins.homes
        self.sheets: dict[str, tuple[SheetLine, ...]] = {}
        self._check_sides()
        with blaming(self.homes, "while setting up the fight"):
            problems = Problems()
            self.muster = self._muster(problems)
        problems.raise_any()
        self._opening = self.empty_store()
        with blaming(self.homes, "while setting up the fight"):
            fight = RecordedFight(rulebook.wiring, self._opening, Keys(0, 0), _Unheard(), Inputs())
            fight._open(self.muster)
        self._opening_fired = dict(fight._fired)
        self._needs_a_log = rulebook.needs_a_log

    def empty_store(self) -> Store:
        return Store(self.rulebook.ruleset.combatant)

    def keys(self, seed: int, fight: int) -> Keys:
        return Keys(seed, fight, self.rulebook.name)

    def fight_out(self, keys: Keys, start: Store | None = None) -> Fight:
        """One fight to its end, from the opening or from a copy of `start`, with no log kept."""
        wiring, last_round = self.rulebook.wiring, self.encounter.max_rounds
        if self._needs_a_log:
            store = self.empty_store() if start is None else start.copy()
            recorded = RecordedFight(wiring, store, keys, Journal(), Inputs())
            if start is None:
                recorded._open(self.muster)
            recorded._play_through(last_round)
            recorded._close()
            return recorded
        fight: Fight = Fight(wiring, (start or self._opening).copy(), keys)
        fight._fired.update(self._opening_fired)
        fight._play_through(last_round)
        return fight

    def _check_sides(self) -> None:
        for plugin, side in self.rulebook.settings.sides.items():
            if not match(side, self.encounter.sides):
                hint = suggest(side, self.encounter.sides)
                raise InputError(f"{plugin}(side=...): there is no side {quoted(side)}; {hint}")

    def _muster(self, problems: Problems) -> tuple[Event, ...]:
        events: list[Event] = [FightBegan(self.encounter.name, self.encounter._field)]
        made: dict[int, tuple[dict[str, Any], tuple[SheetLine, ...]]] = {}
        for recruit in self.encounter._recruits:
            entry = recruit.entry
            if id(entry) not in made:
                made[id(entry)] = self._work_out(entry, problems)
            stats, self.sheets[recruit.id] = made[id(entry)]
            events.append(
                Joined(recruit.id, recruit.name, entry.side, recruit.at, entry.profile, stats)
            )
        return tuple(events)

    def _work_out(
        self, entry: Entry, problems: Problems
    ) -> tuple[dict[str, Any], tuple[SheetLine, ...]]:
        rulebook, tactic = self.rulebook, entry.profile.tactic
        if tactic not in rulebook.wiring.tactics:
            hint = suggest(tactic, rulebook.wiring.tactics)
            problems.add(entry.places["tactic"], f"unknown tactic {quoted(tactic)}; {hint}")
        table = match(rulebook.name, entry.overrides) or rulebook.name
        system = (table, rulebook.ruleset.overrides)
        sheet = Sheet(entry, self.encounter, system, rulebook.wiring.settings, problems)
        combatant = rulebook.ruleset.muster(sheet)
        plain = to_plain(combatant)
        self._require_immutable(from_plain(plain, rulebook.ruleset.combatant))
        stats = {key: plain[key] for key in plain if key not in Combatant.__struct_fields__}
        return to_plain(stats), sheet._finish()  # Sorted, just as a log will give them back.

    def _require_immutable(self, combatant: Combatant) -> None:
        """Fights share their starting values, so a list changed in one would leak into the next."""
        for name in combatant.__struct_fields__:
            try:
                hash(getattr(combatant, name))
            except TypeError:
                raise PluginError(
                    f"{self.rulebook.name}: {type(combatant).__name__}.{name} can be changed in "
                    "place; use a tuple or a frozen Struct"
                ) from None


class _Unheard(Journal):
    """For the trial opening, which is no fight and so is not for observers."""

    def add(self, event: Event, store: Store) -> bool:
        super().add(event, store)
        return False
