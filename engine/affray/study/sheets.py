"""What each rule set made of each combatant."""

from itertools import groupby
from typing import Any

from affray.core.codec import as_json
from affray.core.records import Record
from affray.rulebook.ruleset import SheetLine
from affray.rulebook.staging import EncounterLike, load_encounter
from affray.study.trials import Specs, stage_each


class CombatantSheet(Record):
    """`ids` has one id for each copy. `lines` has the sheet under each rule spec."""

    name: str
    side: str
    ids: tuple[str, ...]
    lines: dict[str, tuple[SheetLine, ...]]


class Sheets(Record):
    encounter: str
    combatants: tuple[CombatantSheet, ...]
    left_out: dict[str, str]

    def to_json(self) -> dict[str, Any]:
        """What `--json` prints."""
        return as_json(self)


def sheet(encounter: EncounterLike, rules: Specs = None) -> Sheets:
    """What was given, derived, assumed and ignored, by default under every installed rule set."""
    loaded = load_encounter(encounter)
    staged, left_out = stage_each(loaded, rules)
    combatants = []
    for _, group in groupby(loaded._recruits, key=lambda recruit: id(recruit.entry)):
        first, *copies = group
        ids = (first.id, *(each.id for each in copies))
        lines = {spec: stage.sheets[first.id] for spec, stage in staged}
        combatants.append(CombatantSheet(first.entry.name, first.entry.side, ids, lines))
    return Sheets(loaded.name, tuple(combatants), left_out)
