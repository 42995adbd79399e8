"""An encounter made ready under one rulebook, so that it can be fought any number of times."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from affray.core.errors import InputError
from affray.core.events import Event
from affray.core.fight import Fight
from affray.core.inputs import Inputs
from affray.core.names import match, quoted, suggest
from affray.core.recorder import Journal, RecordedFight
from affray.core.rng import Keys
from affray.core.state import Store
from affray.encounter.model import Encounter
from affray.encounter.sources import read_encounter
from affray.reading.places import Problems
from affray.rulebook.compiler import compile_sources
from affray.rulebook.muster import Muster
from affray.rulebook.plugins.blame import blaming
from affray.rulebook.plugins.loader import installed_systems
from affray.rulebook.plugins.sources import PluginSource

EncounterLike = Encounter | str | Path | Mapping[str, Any]


def load_encounter(encounter: EncounterLike) -> Encounter:
    """Read an encounter from a file, an example's name, a match such as `2 ogres vs 6 orcs`, or a
    dict in the shape of the file.
    """
    if isinstance(encounter, Encounter):
        return encounter
    return read_encounter(encounter, installed_systems())


class Stage:
    """Unless hit points are rolled, everything before round 1 is worked out once for all fights."""

    def __init__(self, encounter: Encounter, sources: Sequence[PluginSource]) -> None:
        self.encounter = encounter
        self.rulebook = rulebook = compile_sources(sources, encounter.sides)
        self.homes = rulebook.plugins.homes
        self._check_sides()
        with blaming(self.homes, "while setting up the fight"):
            problems = Problems()
            self.muster = Muster(encounter, rulebook, problems)
        problems.raise_any()
        with blaming(self.homes, "while setting up the fight"):
            self._typical_opening = self._open(None)
        self._needs_a_log = rulebook.needs_a_log

    def opening(self, keys: Keys) -> Fight:
        """The fight that has these keys, as it stands before round 1. It is only to be copied."""
        return self._open(keys) if self.muster.varies else self._typical_opening

    def _open(self, keys: Keys | None) -> Fight:
        wiring = self.rulebook.wiring
        fight = RecordedFight(wiring, self.empty_store(), Keys(0, 0), _Unheard(), Inputs())
        fight._open(self.muster.events(keys))
        return fight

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
                recorded._open(self.muster.events(keys))
            recorded._play_through(last_round)
            recorded._close()
            return recorded
        opening = self._typical_opening if start else self.opening(keys)
        fight: Fight = Fight(wiring, (start or opening._store).copy(), keys)
        fight._fired.update(opening._fired)
        fight._play_through(last_round)
        return fight

    def _check_sides(self) -> None:
        for plugin, side in self.rulebook.settings.sides.items():
            if not match(side, self.encounter.sides):
                hint = suggest(side, self.encounter.sides)
                raise InputError(f"{plugin}(side=...): there is no side {quoted(side)}; {hint}")


class _Unheard(Journal):
    """For the trial opening, which is no fight and so is not for observers."""

    def add(self, event: Event, store: Store) -> bool:
        super().add(event, store)
        return False
