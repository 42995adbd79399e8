"""Scenario files: an encounter, what was declared and rolled, and what should come of it."""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from msgspec import Struct

from affray.core import limits
from affray.core.errors import InputError
from affray.core.inputs import Amendment
from affray.core.names import fold, match, nearest, quoted, slug
from affray.core.parties import GM, side_id
from affray.encounter.examples import locate
from affray.encounter.model import Encounter, Named, find_combatant, lineup_of
from affray.encounter.reader import EncounterReader
from affray.encounter.schema import EncounterKeys, also
from affray.fights.script import Cue, Script
from affray.reading.coerce import coerce, coerce_fields, field_spellings
from affray.reading.places import Place, Problems
from affray.rulebook.corrections import read_amendment
from affray.rulebook.plugins.loader import installed_systems
from affray.rulebook.stage import Stage, load_encounter


class _ScenarioKeys(Struct):
    rules: str = ""
    seed: Any = 0
    proves: tuple[str, ...] = ()
    encounter: Any = None
    play_on: bool = False
    rounds: Annotated[list[dict[str, Any]], also("round", "turns", "turn")] = []


@dataclass(frozen=True, slots=True)
class Scenario:
    """`rounds` has each round's table as written, with its place."""

    encounter: Encounter
    rules: str
    seed: int
    proves: tuple[str, ...]
    rounds: tuple[tuple[Mapping[str, Any], Place], ...]
    folder: Path
    place: Place


def is_scenario(table: Mapping[str, Any]) -> bool:
    spellings = field_spellings(_ScenarioKeys)
    return any(
        spellings.get(fold(key)) == "rounds" and isinstance(value, list)
        for key, value in table.items()
    )


def scenario_name(path: Path) -> str:
    return path.stem.removesuffix(".scenario")


def read_scenario(table: Mapping[str, Any], place: Place, folder: Path, name: str) -> Scenario:
    reader = EncounterReader(installed_systems(), folder)
    problems = reader.problems
    inline: dict[str, Any] = {}

    def take_encounter_key(key: str, value: Any, _: Place) -> bool:
        inline[key] = value
        return fold(key) in field_spellings(EncounterKeys) or not nearest(
            key, _ScenarioKeys.__struct_fields__
        )

    found, places = coerce_fields(table, _ScenarioKeys, place, problems, take_encounter_key)
    keys = _ScenarioKeys(**found)
    seed = keys.seed if type(keys.seed) is int else coerce(keys.seed, int, place / "seed", problems)
    if not 1 <= len(keys.rounds) <= limits.ROUNDS and not problems.count:
        problems.add(place, f"a scenario has from 1 to {limits.ROUNDS:,} [[rounds]]")
    if keys.encounter is None:
        encounter = reader.read(inline, place, name)
    else:
        for key in [key for key in inline if fold(key) not in ("name", "about")]:
            problems.add(place / key, "this belongs in the encounter that the scenario names")
        problems.raise_any()
        encounter = _named_encounter(keys.encounter, places["encounter"], folder)
    if not keys.play_on:
        last = len(keys.rounds)
        encounter = replace(encounter, max_rounds=last, data={**encounter.data, "max_rounds": last})
    rounds = tuple((each, places["rounds"] / index) for index, each in enumerate(keys.rounds))
    return Scenario(encounter, keys.rules, seed, keys.proves, rounds, folder, place)


def _named_encounter(named: object, place: Place, folder: Path) -> Encounter:
    if isinstance(named, Encounter):
        return named
    if not isinstance(named, str | Path):
        return EncounterReader(installed_systems(), folder).read(named, place)
    return load_encounter(folder / named if Path(named).suffix else locate(named))


def find_party(typed: str, encounter: Encounter, joined: Iterable[Named] = ()) -> str:
    """The id of the combatant, side or GM that a key in a round's table means."""
    side = match(typed.removeprefix(side_id("")), encounter.sides)
    if fold(typed) == GM.id:
        return GM.id
    try:
        combatant = find_combatant(typed, [*lineup_of(encounter).recruits, *joined]).id
    except InputError:
        if side is None:
            raise
        return side_id(side)
    if side and typed != combatant:
        raise InputError(
            f"{quoted(typed)} could be {combatant} or {side_id(side)}; write one of those"
        )
    return combatant


def write_script(scenario: Scenario, stage: Stage) -> Script:
    problems = Problems()
    cues: dict[tuple[int, str, str], Cue] = {}
    amendments: dict[int, list[Amendment]] = {}
    for number, (table, place) in enumerate(scenario.rounds, start=1):
        for key, entries in table.items():
            try:
                if not isinstance(entries, Mapping):
                    raise InputError("expected a table, such as { attack = 17, damage = 6 }")
                if fold(key) == "correct":
                    amendments[number] = _read_amendments(entries, stage)
                elif fold(key) != "expect":
                    who, doubt = _scripted_party(key, stage)
                    for purpose, items in entries.items():
                        listed = deque(items if isinstance(items, list | tuple) else [items])
                        cue = Cue(listed, place / key / purpose, doubt)
                        if cues.setdefault((number, who, fold(purpose)), cue) is not cue:
                            problems.add(cue.place, "this is given twice; make one list of them")
            except InputError as error:
                problems.add(place / key, str(error))
    problems.raise_any()
    return Script(cues, amendments)


def _scripted_party(typed: str, stage: Stage) -> tuple[str, str]:
    """An id, and what to say if the fight never calls on it. A house rule may bring in anyone."""
    try:
        who = find_party(typed, stage.encounter)
    except InputError as error:
        if len(stage.rulebook.sources) == 1 or not str(error).startswith("nobody"):
            raise
        return slug(typed), str(error)
    side = None if ":" in who else match(typed, stage.encounter.sides)
    return who, f"if the side is meant, write {side_id(side)}" if side else ""


def _read_amendments(table: Mapping[str, Any], stage: Stage) -> list[Amendment]:
    amendments = []
    for name, changes in table.items():
        who = _scripted_party(name, stage)[0]
        if not isinstance(changes, Mapping):
            raise InputError(f"expected a table for {name}, such as {{ at = [0, 1] }}")
        corrections = stage.rulebook.wiring.corrections
        amendments += [read_amendment(corrections, who, *change) for change in changes.items()]
    return amendments
