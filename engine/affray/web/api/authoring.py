"""Writing a house rule: where to start, what to patch, what is wrong with it, and what it does."""

import re
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

import affray.testing
from affray.core.errors import AffrayError
from affray.core.referee import Referee
from affray.core.rules.parts import Action
from affray.fights.replay.lookahead import enable_lookahead
from affray.rulebook.compiler import compile_spec
from affray.rulebook.descriptions import describe
from affray.rulebook.plugins.blame import blaming
from affray.rulebook.plugins.sources import (
    RULESETS,
    installed,
    installed_rulesets,
    loose_name,
)
from affray.rulebook.plugins.spec import SpecItem, spell_spec
from affray.rulebook.stage import Stage, load_encounter, stage_under
from affray.study.results import can_fire
from affray.web.api import patchable, starters
from affray.web.api.comparing.specs import items_of, label_of, with_label
from affray.web.api.printouts import first_printout
from affray.web.api.rule_texts import lines_meant, with_patch
from affray.web.jobs import Job
from affray.web.names import require_plain

__all__ = [
    "check",
    "insert",
    "load",
    "locate",
    "part",
    "parts",
    "respell",
    "rulesets",
    "sighting",
    "starts",
]
_MOST_FIGHTS = 1_000
_FIGHTS_SEARCHED = 200
_FLAGS = "try more --fights or an --encounter"


class Problem(Struct):
    """`lines` are those of the house rule that it is about, if that can be told."""

    message: str
    lines: list[int]
    kind: str = "error"
    is_fault: bool = True


def rulesets(job: Job) -> list[str]:
    return installed_rulesets()


def starts(job: Job) -> dict[str, list[starters.Starter]]:
    return {
        "simplest": list(starters.simplest()),
        "recipes": list(starters.recipes()),
        "installed": list(starters.installed_rules()),
    }


def parts(job: Job, *, ruleset: str) -> dict[str, list[patchable.Entry]]:
    return patchable.groups(ruleset)


def part(job: Job, *, ruleset: str, id: str) -> dict[str, Any]:
    return patchable.details(ruleset, id)


def insert(job: Job, *, ruleset: str, id: str, text: str) -> str:
    """The text of a house rule, with the start of a patch on this part."""
    example = describe(ruleset, id).example
    return with_patch(text, example) if example else text


def load(job: Job, *, name: str, ruleset: str) -> dict[str, Any]:
    """The spec that tries a house rule. If it will not load: why, and where it would."""
    spec = _spec(ruleset, name)
    try:
        compile_spec(spec)
    except AffrayError as error:
        # If its own code raised or looped, it would only do so again.
        others = () if error.__cause__ else installed(RULESETS)
        fits = [each for each in others if each != ruleset and _loads(each, name)]
        return {"spec": spec, "problem": _problem(str(error), name), "fits": fits}
    return {"spec": spec, "problem": None, "fits": []}


def check(
    job: Job,
    *,
    name: str,
    ruleset: str,
    fights: Annotated[int, Meta(le=_MOST_FIGHTS)],
    encounter: dict[str, Any] | None = None,
) -> dict[str, Any]:
    """`affray check`, on generated encounters or on the one given."""
    report = affray.testing.check(
        _spec(ruleset, name), fights=fights, encounter=encounter, progress=job.progress
    )
    problems = []
    for each in report.findings:
        message = each.message.replace(
            _FLAGS, "check more fights, or an encounter that calls for it"
        )
        problems.append(Problem(message, _problem(message, name).lines, each.kind, each.is_fault))
    printout = None
    is_endless = any(each.kind == "endless" for each in problems)
    # Looking for a printout takes fights, which a rule that cannot print is spared.
    if not is_endless and re.search(b"print|stdout", Path(name).read_bytes()):
        printout = first_printout(job, _spec(ruleset, name), encounter, report.fights)
    return {"ok": bool(report), "fights": report.fights, "problems": problems, "printout": printout}


def locate(job: Job, *, name: str, text: str, message: str) -> Problem:
    """For an error that some other job met."""
    return Problem(message, lines_meant(message, name, text))


def sighting(
    job: Job, *, name: str, ruleset: str, encounter: dict[str, Any], seed: int
) -> dict[str, int | None]:
    """The first `fight` in which the house rule made a difference, of those `searched`."""
    loaded = load_encounter(encounter)
    plain, patched = stage_under(loaded, ruleset), stage_under(loaded, _spec(ruleset, name))
    own = list(filter(can_fire, patched.rulebook.registry.declared[loose_name(name)].parts))
    for number in range(_FIGHTS_SEARCHED):
        job.progress(number, _FIGHTS_SEARCHED)
        before, after = _fought(plain, seed, number), _fought(patched, seed, number)
        trace = after.trace
        used = (
            (trace.fired if isinstance(each, Action) else trace.changed)[each.id] for each in own
        )
        # A changed option or table has no rule to count, and shows only in how the fight ends.
        if any(used) or repr(before.store.by_id) != repr(after.store.by_id):
            return {"fight": number, "searched": number + 1}
    return {"fight": None, "searched": _FIGHTS_SEARCHED}


def respell(job: Job, *, specs: list[str], old: str, new: str | None) -> list[str]:
    """The specs once a file has been renamed, or with no `new` removed."""
    return list(dict.fromkeys(_respelt(spec, old, new) for spec in specs))


def _respelt(spec: str, old: str, new: str | None) -> str:
    items, kept = items_of(spec), []
    for item in items:
        if item.name.removeprefix("./") != old:
            kept.append(item)
        elif new:
            kept.append(item._replace(name=f"./{new}"))
    return spec if kept == items else with_label(label_of(spec), spell_spec(kept))


def _spec(ruleset: str, name: str) -> str:
    return spell_spec([SpecItem(ruleset, {}), SpecItem(f"./{require_plain(name)}", {})])


def _loads(ruleset: str, name: str) -> bool:
    try:
        compile_spec(_spec(ruleset, name))
    except AffrayError:
        return False
    return True


def _problem(message: str, name: str) -> Problem:
    text = Path(name).read_text("utf-8") if Path(name).is_file() else ""
    return Problem(message, lines_meant(message, name, text))


def _fought(stage: Stage, seed: int, number: int) -> Referee:
    with blaming(stage.homes, f"in fight {number} of seed {seed}"):
        return stage.fight_out(stage.keys(seed, number), look_ahead=enable_lookahead)
