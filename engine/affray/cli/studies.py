"""The commands that fight many times: compare, sweep, sensitivity, tune and odds."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypeVar

import affray
from affray.cli.output import (
    BAD_INPUT,
    INTERRUPTED,
    complain,
    do_work,
    present,
    print_result,
    progress_bar,
    showing_progress,
    write_report,
    writing_reports,
)
from affray.cli.parameters import (
    WHOLE,
    CsvFile,
    Encounter,
    Force,
    HtmlFile,
    Json,
    LogFile,
    Plugins,
    RuleSpecs,
    Scheduler,
    Seed,
    Workers,
)
from affray.core.errors import InputError
from affray.report.terminal.screen import Screen
from affray.report.terminal.sensitivity import print_sensitivity
from affray.report.terminal.studies import print_comparison, print_odds
from affray.report.terminal.sweeps import print_sweep
from affray.report.terminal.tuning import print_tuning
from affray.rulebook.plugins.sources import DEFAULT_RULES
from affray.study.comparison import Comparison
from affray.study.measures import Measure
from affray.study.odds import DEFAULT_FIGHTS, Odds
from affray.study.sensitivity import Sensitivity
from affray.study.sweep import FIGHTS_PER_POINT, Sweep
from affray.study.tuning import Tuning

Study = TypeVar("Study", Comparison, Sweep, Sensitivity)


def compare(
    encounter: Encounter,
    /,
    *,
    rules: RuleSpecs = None,
    side: str | None = None,
    fights: Annotated[int | None, WHOLE] = None,
    precision: float | None = None,
    seed: Seed = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    csv: CsvFile = None,
    html: HtmlFile = None,
    force: Force = False,
    json: Json = False,
) -> int:
    """Fight many times under several rule specs, and compare each with the first.

    Example: `affray compare bridge --rules d3 --rules d3+crits --precision 1`

    Parameters
    ----------
    side:
        The side that the report speaks of first. Default: the encounter's first.
    fights:
        Fights under each spec. Default: 1000.
    precision:
        Instead, run until every figure is known to within this many percentage points.
    """

    def work() -> Comparison:
        with showing_progress() as display:
            return affray.compare(
                encounter,
                rules,
                side=side,
                fights=fights,
                precision=precision,
                seed=seed,
                workers=workers,
                scheduler=scheduler,
                progress=display.advance if display else None,
                preview=display.preview if display else None,
            )

    with writing_reports(csv, html, source=encounter, force=force):
        return _present_and_export(work, print_comparison, json, csv, html)


def sweep(
    encounter: Encounter,
    /,
    *,
    vary: list[str],
    measure: Measure = "wins",
    side: str | None = None,
    rules: RuleSpecs = None,
    fights: Annotated[int, WHOLE] = FIGHTS_PER_POINT,
    seed: Seed = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    csv: CsvFile = None,
    html: HtmlFile = None,
    force: Force = False,
    json: Json = False,
) -> int:
    """Compare over a range of one or two fields or options, and find the break-even point.

    Example: `affray sweep bridge --vary orc.count=2..8`

    Parameters
    ----------
    vary:
        A field or option and its values, such as aldra.d3.hp=10..30:5, distance=5,30 or
        d3.fast_weapon=printed,off. Give it twice for a heat map.
    measure:
        What the curve shows. losses is the chance that anyone on the side falls.
    side:
        The side that the curve is about. Default: the encounter's first.
    fights:
        Fights under each spec at each point.
    """

    def work() -> Sweep:
        with progress_bar() as progress:
            return affray.sweep(
                encounter,
                vary,
                rules,
                measure=measure,
                side=side,
                fights=fights,
                seed=seed,
                workers=workers,
                scheduler=scheduler,
                progress=progress,
            )

    with writing_reports(csv, html, source=encounter, force=force):
        return _present_and_export(work, print_sweep, json, csv, html)


def sensitivity(
    encounter: Encounter,
    /,
    *,
    rules: str = DEFAULT_RULES,
    side: str | None = None,
    fights: Annotated[int | None, WHOLE] = None,
    seed: Seed = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    html: HtmlFile = None,
    force: Force = False,
    json: Json = False,
) -> int:
    """Try the other readings of the rules, and say which of them change who is favoured.

    Example: `affray sensitivity bridge --rules versus`

    Parameters
    ----------
    rules:
        The rule spec whose rulings to question.
    side:
        The side whose win rate is reported. Default: the encounter's first.
    fights:
        Fights under each reading. Default: 1,000, or as few as 200 where they are long or large.
    """

    def work() -> Sensitivity:
        with progress_bar() as progress:
            return affray.sensitivity(
                encounter,
                rules,
                side=side,
                fights=fights,
                seed=seed,
                workers=workers,
                scheduler=scheduler,
                progress=progress,
            )

    with writing_reports(html, source=encounter, force=force):
        return _present_and_export(work, print_sensitivity, json, None, html)


def tune(
    encounter: Encounter,
    /,
    *,
    rules: str = DEFAULT_RULES,
    side: str | None = None,
    seed: Seed = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    save: Path | None = None,
    force: Force = False,
    json: Json = False,
) -> int:
    """Look for better play, and say what it is worth.

    Example: `affray tune duel --rules versus --save better.toml`

    Parameters
    ----------
    rules:
        The rule spec to play under.
    side:
        Search for this side alone. Default: each side.
    save:
        Write the changes to this new .toml file, which is a house rule that plays that way.
    """

    def work() -> Tuning:
        with progress_bar() as progress:
            return affray.tune(
                encounter,
                rules,
                side=side,
                seed=seed,
                workers=workers,
                scheduler=scheduler,
                progress=progress,
            )

    if save and save.suffix.lower() != ".toml":
        raise InputError(f"{save}: a rule spec knows a data-only rule by its ending, .toml")
    with writing_reports(save, source=encounter, force=force):
        tuning = do_work(work, json)
        try:
            print_result(tuning, print_tuning, json)
        finally:
            if save:
                write_report(save, tuning.house_rule)
    return _status(tuning)


def odds(
    log: LogFile,
    /,
    *,
    round: Annotated[int | None, WHOLE] = None,
    rules: str | None = None,
    fights: Annotated[int, WHOLE] = DEFAULT_FIGHTS,
    seed: Annotated[int, WHOLE] = 0,
    plugin: Plugins = None,
    json: Json = False,
) -> None:
    """Give each side's chances from a point in a logged fight, as the GM sees it.

    Example: `affray odds fight.jsonl --round 2`

    Parameters
    ----------
    round:
        From the end of this round; 0 is before the fight. Default: where the log stops.
    rules:
        Play on under this rule spec. Default: the log's own.
    fights:
        How many times to play on.
    seed:
        The seed of the fresh dice.
    """

    def work() -> Odds:
        with progress_bar() as progress:
            return affray.odds(
                log,
                rules,
                round=round,
                fights=fights,
                seed=seed,
                plugins=plugin or (),
                progress=progress,
            )

    present(work, print_odds, json)


def _present_and_export(
    work: Callable[[], Study],
    show: Callable[[Screen, Study], None],
    as_json: bool,
    csv: Path | None,
    html: Path | None,
) -> int:
    """A closed pipe does not cost the files, nor a full disk the printed figures."""
    study = do_work(work, as_json)
    try:
        print_result(study, show, as_json)
    finally:
        if csv and not isinstance(study, Sensitivity):
            table = affray.to_csv(study)
            # Without the mark, Excel reads anything but ASCII in the local code page.
            write_report(csv, table, "utf-8" if table.isascii() else "utf-8-sig")
        if html:
            write_report(html, affray.to_html(study))
    return _status(study)


def _status(study: Comparison | Sweep | Sensitivity | Tuning) -> int:
    if study.error:
        complain("error", study.error)
        return BAD_INPUT
    return INTERRUPTED if study.partial else 0
