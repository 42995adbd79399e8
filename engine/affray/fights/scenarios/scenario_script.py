"""From a scenario's rounds, as they are written, to the Script that plays them."""

from collections import deque
from collections.abc import Mapping
from typing import Any

from affray.core.corrections import CorrectionRequest
from affray.core.errors import InputError
from affray.core.model.combatants import side_id
from affray.core.names import fold, match, slug
from affray.fights.replay.script import Script, ScriptedInput
from affray.fights.scenarios.scenario import Scenario, find_party
from affray.reading.places import Problems
from affray.rulebook.corrections import read_correction
from affray.rulebook.stage import Stage


def write_script(scenario: Scenario, stage: Stage) -> Script:
    problems = Problems()
    inputs: dict[tuple[int, str, str], ScriptedInput] = {}
    requests: dict[int, list[CorrectionRequest]] = {}
    for number, (table, place) in enumerate(scenario.rounds, start=1):
        for key, entries in table.items():
            try:
                if not isinstance(entries, Mapping):
                    raise InputError("expected a table, such as { attack = 17, damage = 6 }")
                if fold(key) == "correct":
                    requests[number] = _read_corrections(entries, stage)
                elif fold(key) != "expect":
                    who, doubt = _scripted_party(key, stage)
                    for purpose, items in entries.items():
                        listed = deque(items if isinstance(items, list | tuple) else [items])
                        scripted = ScriptedInput(listed, place / key / purpose, doubt)
                        if (
                            inputs.setdefault((number, who, fold(purpose)), scripted)
                            is not scripted
                        ):
                            problems.add(
                                scripted.place, "this is given twice; make one list of them"
                            )
            except InputError as error:
                problems.add(place / key, str(error))
    problems.raise_any()
    return Script(inputs, requests)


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


def _read_corrections(table: Mapping[str, Any], stage: Stage) -> list[CorrectionRequest]:
    requests = []
    for name, changes in table.items():
        who = _scripted_party(name, stage)[0]
        if not isinstance(changes, Mapping):
            raise InputError(f"expected a table for {name}, such as {{ at = [0, 1] }}")
        corrections = stage.rulebook.wiring.corrections
        requests += [read_correction(corrections, who, *change) for change in changes.items()]
    return requests
