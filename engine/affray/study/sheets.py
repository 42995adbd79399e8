"""What each rule set made of each combatant."""

from itertools import groupby
from typing import Any

from affray.core.model.codec import as_json
from affray.core.model.records import Record
from affray.core.model.stat_block import StatBlock
from affray.encounter.blocks.figures import HitPoints
from affray.encounter.model import Entry, lineup_of
from affray.rulebook.sheet import SheetLine
from affray.rulebook.stage import EncounterLike, load_encounter
from affray.study.running.trials import Specs, stage_each


class CombatantSheet(Record):
    """`ids` has one id for each copy. `lines` has the sheet under each rule spec.

    `figures` are its stat block and gear as they were read, if it has a stat block.
    """

    name: str
    side: str
    ids: tuple[str, ...]
    lines: dict[str, tuple[SheetLine, ...]]
    figures: dict[str, str]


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
    for _, group in groupby(lineup_of(loaded).recruits, key=lambda recruit: id(recruit.entry)):
        first, *copies = group
        ids = (first.id, *(each.id for each in copies))
        lines = {spec: stage.muster.typical[first.id].lines for spec, stage in staged}
        entry = first.entry
        figures = (
            figures_of(entry) if entry.hit_points or entry.profile.block != StatBlock() else {}
        )
        combatants.append(CombatantSheet(entry.name, entry.side, ids, lines, figures))
    return Sheets(loaded.name, tuple(combatants), left_out)


def figures_of(entry: Entry) -> dict[str, str]:
    """An entry's neutral figures in words, leaving out those that it does not have."""
    profile, block = entry.profile, entry.profile.block
    in_hand = "" if any(strike.kind == "held" for strike in block.strikes) else profile.weapon
    carried = (in_hand, *profile.sidearms, profile.armor, "shield" if profile.shield else "")
    figures = {
        "class": "/".join(block.classes),
        "hd": block.hd,
        "hp": entry.hit_points and _spell_hit_points(entry.hit_points),
        "ac": block.ac,
        "thac0": block.thac0,
        "attacks": _spell_attacks(block),
        "gear": ", ".join(each for each in carried if each not in ("", "unarmed", "none")),
        "move": block.move,
        "morale": block.morale,
        "size": block.size or profile.size,
        "traits": ", ".join(block.traits),
    }
    return {key: str(value) for key, value in figures.items() if value not in (None, "")}


def _spell_hit_points(hit_points: HitPoints) -> str:
    if hit_points.dice:
        return f"{hit_points.dice}, rolled"
    most = f" of {hit_points.most}" if hit_points.most else ""
    return ", ".join(map(str, hit_points.each)) + most


def _spell_attacks(block: StatBlock) -> str:
    words = []
    for strike, same in groupby(block.strikes):
        count = len(list(same))
        name = strike.name if count == 1 else f"{count} x {strike.name}"
        words.append(f"{name} ({strike.damage})" if strike.damage else name)
    rate = [f"{block.routines:g} times a round"] if block.routines != 1 else []
    return ", ".join([*words, *rate])
