"""Running a scripted fight, from a scenario file or from a test."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from affray.core.names import suggest
from affray.core.referee import Referee
from affray.fights.replay.verify import judge
from affray.fights.run import record, set_stage
from affray.fights.scenarios.expectations import unmet_expectations
from affray.fights.scenarios.scenario import Scenario, read_scenario, scenario_name
from affray.fights.scenarios.scenario_script import write_script
from affray.log.header import make_header
from affray.log.story import Story, context_of
from affray.reading.documents import parse_document
from affray.reading.places import Place
from affray.reading.text import read_text
from affray.rulebook.stage import EncounterLike, Stage

DUEL: Mapping[str, Any] = {
    "name": "Duel",
    "combatants": [
        {
            "name": name,
            "side": side,
            "skill": "veteran",
            "weapon": "long sword",
            "tactic": "aggressive",
        }
        for name, side in (("Ansa", "red"), ("Brand", "blue"))
    ],
}
"""Ansa of red and Brand of blue: unarmoured veterans with long swords, side by side."""


def scripted(
    rules: str,
    *rounds: Mapping[str, Any],
    encounter: EncounterLike = DUEL,
    seed: int = 0,
    folder: Path = Path(),
) -> Story:
    """Fight as many rounds as are given, each a table like those of a scenario file.

    Relative paths in `rules` and `encounter` start from `folder`.
    """
    table = {"rules": rules, "seed": seed, "encounter": encounter, "rounds": list(rounds) or [{}]}
    return _perform(read_scenario(table, Place("the script"), folder, "Script"))


def check_scenario(path: str | Path) -> Story:
    """Run a scenario file. Raises AssertionError, with the narration, if it does not hold."""
    path = Path(path)
    table, place = parse_document(read_text(path), str(path))
    return _perform(read_scenario(table, place, path.parent, scenario_name(path)))


def _perform(scenario: Scenario) -> Story:
    stage = set_stage(scenario.encounter, scenario.rules or None, scenario.folder)
    script = write_script(scenario, stage)
    header = make_header(stage, scenario.seed, 0, scenario.stops_after)
    story, referee = record(stage, header, script)
    faults = [*unmet_expectations(scenario, story, script), *_unproved(scenario, stage, referee)]
    if not faults:
        script.require_all_used()
        if not (verdict := judge(context_of(story).log)):
            faults.append(f"the fight does not verify: event {verdict.seq} differs on a second run")
    if faults:
        narration = (f"  {event.text}" for event in story.events if event.round)
        raise AssertionError("\n".join([*faults, "", "What happened:", *narration]))
    return story


def _unproved(scenario: Scenario, stage: Stage, referee: Referee) -> Iterator[str]:
    """A scenario cannot claim a rule that never came into it."""
    rules = [
        key for key, part in stage.rulebook.registry.parts.items() if hasattr(part, "function")
    ]
    for rule in scenario.proves:
        if rule not in rules:
            yield f"{scenario.place / 'proves'}: there is no rule {rule!r}; {suggest(rule, rules)}"
        elif rule not in referee.trace.fired:
            yield f"{scenario.place / 'proves'}: {rule} never came into this fight"
