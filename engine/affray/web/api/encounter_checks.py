"""What is wrong with an encounter, key by key, and what each system makes of it."""

from collections import Counter
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any, Literal

from msgspec import Struct

from affray.core.errors import AffrayError
from affray.core.model.field import Cell
from affray.core.names import in_prose
from affray.encounter.model import Encounter, Recruit, lineup_of
from affray.encounter.schema import CombatantKeys
from affray.encounter.sources import DICT_PLACE
from affray.encounter.warnings import slips_in_keys
from affray.reading.places import Fault, FaultsError, KeyPath
from affray.report.palette import series_by_side
from affray.rulebook.muster import LEFT_OUT
from affray.rulebook.plugins.sources import (
    HOUSE_RULES,
    RULESETS,
    installed,
    installed_rulesets,
)
from affray.rulebook.sheet import SheetLine
from affray.rulebook.stage import Stage, load_encounter, stage_under
from affray.study.reporting.figures import spell_value
from affray.study.sheets import figures_of
from affray.study.warnings import not_for_all
from affray.web.jobs import Job

_Kind = Literal["error", "warning", "aside"]
_FIELDS = CombatantKeys.__struct_fields__


class Remark(Struct, frozen=True):
    """`path` leads to the key that it concerns, as in `("combatants", 2, "hp")`."""

    kind: _Kind
    path: KeyPath
    text: str


class Row(Struct):
    """One entry of `combatants`. `cells` has where each copy starts.

    `left_out` has the traits that no system plays.
    """

    figures: dict[str, str]
    cells: list[Cell]
    sheets: dict[str, list[dict[str, str]]]
    left_out: list[str]


class Findings(Struct):
    """There are `rows` only if it can be read. `series` has the colour of each row's side."""

    remarks: list[Remark]
    rows: list[Row] | None = None
    series: list[int] = []


def check(job: Job, *, encounter: dict[str, Any], rules: tuple[str, ...] = ()) -> Findings:
    """`rules` are the names of the user's house rules' files, whose tables are no slip."""
    try:
        loaded = load_encounter(encounter)
    except AffrayError as error:
        return Findings([Remark("error", path, cause) for path, cause in _faults_in(error)])
    stages, remarks = _stage_each(loaded)
    readers = [*installed(RULESETS), *installed(HOUSE_RULES), *(PurePath(n).stem for n in rules)]
    remarks += [Remark("warning", each.path, each.cause) for each in slips_in_keys(loaded, readers)]
    copies: dict[int, list[Recruit]] = {}
    for recruit in lineup_of(loaded).recruits:
        copies.setdefault(id(recruit.entry), []).append(recruit)
    rows = []
    for index, group in enumerate(copies.values()):
        remarks += _doubts(("combatants", index), group[0], stages)
        sheets = {
            system: [_in_words(line) for line in stage.muster.typical[group[0].id].lines]
            for system, stage in stages.items()
        }
        cells = [each.at for each in group]
        rows.append(Row(figures_of(group[0].entry), cells, sheets, _left_out(group[0], stages)))
    colours = series_by_side(loaded.sides)
    return Findings(remarks, rows, [colours[entry.side] for entry in lineup_of(loaded).entries])


def _stage_each(encounter: Encounter) -> tuple[dict[str, Stage], list[Remark]]:
    """A system that cannot play it is left out, and the others can still be compared."""
    stages: dict[str, Stage] = {}
    refusals: dict[tuple[KeyPath, str], list[str]] = {}
    for system in installed_rulesets():
        try:
            stages[system] = stage_under(encounter, system)
        except AffrayError as error:
            for fault in _faults_in(error):
                refusals.setdefault(fault, []).append(system)
    kind: _Kind = "warning" if stages else "error"
    return stages, [
        Remark(kind, path, f"{in_prose(systems)} cannot play this: {cause}")
        for (path, cause), systems in refusals.items()
    ]


def _faults_in(error: AffrayError) -> list[tuple[KeyPath, str]]:
    faults = error.faults if isinstance(error, FaultsError) else ()
    return [_placed(fault) for fault in faults] or [((), str(error))]


def _placed(fault: Fault) -> tuple[KeyPath, str]:
    """One that lies in the bestiary has no key here, and so says where it is."""
    return (fault.path, fault.cause) if fault.file == DICT_PLACE.file else ((), str(fault))


def _left_out(recruit: Recruit, stages: dict[str, Stage]) -> list[str]:
    counts = Counter(
        trait
        for stage in stages.values()
        for line in stage.muster.typical[recruit.id].lines
        if line.why == LEFT_OUT
        for trait in dict.fromkeys(line.value)
    )
    return [trait for trait, count in counts.items() if count == len(stages)]


def _doubts(path: KeyPath, recruit: Recruit, stages: dict[str, Stage]) -> Iterator[Remark]:
    entry = recruit.entry
    said: dict[Remark, list[str]] = {}
    for system, stage in stages.items():
        made = stage.muster.typical[recruit.id]
        remarks = [Remark("warning", path, words) for words in made.warnings]
        for line in made.lines:
            if line.why == LEFT_OUT:
                remarks.append(Remark("warning", path, f"left out: {'; '.join(line.value)}"))
            elif line.origin == "ignored" and line.name in _FIELDS:
                remarks.append(Remark("aside", (*path, line.name), "ignored"))
        for remark in remarks:
            said.setdefault(remark, []).append(system)
    for remark, systems in said.items():
        only = "" if len(systems) == len(stages) else f"in {in_prose(systems)}, "
        yield Remark(remark.kind, remark.path, only + remark.text)
    for guess in entry.guesses:
        yield Remark("warning", path, f"guessed: {guess}")
    for words in not_for_all(entry.overrides, list(stages), True):
        yield Remark("warning", path, words)


def _in_words(line: SheetLine) -> dict[str, str]:
    return {
        "name": line.name,
        "value": spell_value(line.value),
        "origin": line.origin,
        "why": line.why,
    }
