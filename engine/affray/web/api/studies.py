"""Comparisons and the other studies, each as its report, and the forms that set them up."""

import time
from typing import Any

from msgspec import Struct

import affray
from affray.core.names import match
from affray.core.shell import shell_word
from affray.encounter.model import Encounter
from affray.report.captions import printable
from affray.study.comparison import DEFAULT_FIGHTS, Comparison
from affray.study.measures import Measure
from affray.study.sweep import FIGHTS_PER_POINT
from affray.web.api.comparing.form import form
from affray.web.api.comparing.glance import Glance, glance_at
from affray.web.api.comparing.offers import offers
from affray.web.api.comparing.specs import (
    files_named,
    set_option,
    tick_as_written,
    tick_rule,
    tick_system,
    with_and_without,
)
from affray.web.api.comparing.variables import variables
from affray.web.jobs import Job

__all__ = [
    "compare",
    "files_named",
    "form",
    "offers",
    "sensitivity",
    "set_option",
    "sweep",
    "tick_as_written",
    "tick_rule",
    "tick_system",
    "tune",
    "variables",
    "with_and_without",
]
# Drawing the page takes time from the fights, and a reader needs time to see it.
_SECONDS_BETWEEN_PREVIEWS = 0.6
# The first fight alone would make every figure 0% or 100%.
_FEWEST_PREVIEWED = 10


class Watchable(Struct):
    """A fight that the page names, by the `command` that it prints for it."""

    command: str
    rules: str
    fight: int


class Report(Struct):
    """`figures` are what `command` prints with `--json`. `house_rule` is what `tune` saves."""

    html: str
    figures: dict[str, Any]
    command: str
    partial: bool
    csv: str | None = None
    glance: Glance | None = None
    watchable: list[Watchable] = []
    house_rule: str | None = None


def compare(
    job: Job,
    *,
    encounter: dict[str, Any],
    specs: list[str],
    fights: int = DEFAULT_FIGHTS,
    seed: int = 1,
    side: str | None = None,
) -> Report:
    """Meanwhile it reports a `preview`: a partial Report, which is what Stop keeps."""
    loaded, side = _load(encounter, side)
    command = _command("compare", rules=specs, side=side, fights=fights, seed=seed)
    next_preview = 0.0

    def preview(so_far: Comparison) -> None:
        nonlocal next_preview
        if (
            time.monotonic() >= next_preview
            and _FEWEST_PREVIEWED <= so_far.results[0].fights < fights
        ):
            job.report(preview=_comparison_report(so_far, command))
            next_preview = time.monotonic() + _SECONDS_BETWEEN_PREVIEWS

    found = affray.compare(
        loaded,
        specs,
        side=side,
        fights=fights,
        seed=seed,
        workers=job.workers,
        progress=job.progress,
        preview=preview,
    )
    return _comparison_report(found, command)


def _comparison_report(found: Comparison, command: str) -> Report:
    baseline = found.results[0].rules
    watchable = [
        Watchable(printable(printed), rules, flip.fight)
        for result in found.results
        for flip in result.flips or ()
        for printed, rules in ((flip.baseline_command, baseline), (flip.command, result.rules))
    ]
    page, table = affray.to_html(found), affray.to_csv(found)
    return Report(page, found.to_json(), command, found.partial, table, glance_at(found), watchable)


def sweep(
    job: Job,
    *,
    encounter: dict[str, Any],
    specs: list[str],
    vary: list[str],
    measure: Measure = "wins",
    fights: int = FIGHTS_PER_POINT,
    seed: int = 1,
    side: str | None = None,
) -> Report:
    loaded, side = _load(encounter, side)
    given: dict[str, Any] = {"measure": measure, "side": side, "fights": fights, "seed": seed}
    found = affray.sweep(loaded, vary, specs, **given, workers=job.workers, progress=job.progress)
    command = _command("sweep", vary=vary, rules=specs, **given)
    page, table = affray.to_html(found), affray.to_csv(found)
    return Report(page, found.to_json(), command, found.partial, table)


def sensitivity(
    job: Job,
    *,
    encounter: dict[str, Any],
    spec: str,
    fights: int = DEFAULT_FIGHTS,
    seed: int = 1,
    side: str | None = None,
) -> Report:
    loaded, side = _load(encounter, side)
    given: dict[str, Any] = {"side": side, "fights": fights, "seed": seed}
    found = affray.sensitivity(loaded, spec, **given, workers=job.workers, progress=job.progress)
    command = _command("sensitivity", rules=spec, **given)
    return Report(affray.to_html(found), found.to_json(), command, found.partial)


def tune(
    job: Job, *, encounter: dict[str, Any], spec: str, seed: int = 1, side: str | None = None
) -> Report:
    """With no `side`, it searches for each."""
    loaded, side = _load(encounter, side)
    found = affray.tune(
        loaded, spec, side=side, seed=seed, workers=job.workers, progress=job.progress
    )
    command = _command("tune", rules=spec, side=side, seed=seed)
    rule = found.house_rule if any(each.changes for each in found.sides.values()) else None
    return Report(affray.to_html(found), found.to_json(), command, found.partial, house_rule=rule)


def _load(encounter: dict[str, Any], side: str | None) -> tuple[Encounter, str | None]:
    """A side that was chosen for an earlier encounter is dropped. Every report names its side."""
    loaded = affray.load_encounter(encounter)
    return loaded, match(side, loaded.sides) if side else None


def _command(study: str, **flags: object) -> str:
    words = ["affray", study, "ENCOUNTER"]
    for flag, given in flags.items():
        values = given if isinstance(given, list) else [given]
        words += [f"--{flag}={shell_word(str(value))}" for value in values if value is not None]
    return " ".join(words)
