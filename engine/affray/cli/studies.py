"""The commands that fight many times: compare, sweep and odds."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, TypeVar

from affray.cli import parameters as p
from affray.cli.output import present, progress_bar, write_report, writing_reports
from affray.report.exports import to_html
from affray.report.spreadsheets import to_csv
from affray.report.terminal.studies import print_comparison, print_odds, print_sweep
from affray.study import comparison as comparing
from affray.study import odds as chances
from affray.study import sweep as sweeping

T = TypeVar("T")
_INTERRUPTED = 130


def compare(
    encounter: p.Encounter,
    /,
    *,
    rules: p.RuleSpecs = None,
    fights: Annotated[int | None, p.WHOLE] = None,
    precision: float | None = None,
    seed: p.Seed = None,
    workers: p.Workers = None,
    scheduler: p.Scheduler = None,
    csv: p.CsvFile = None,
    html: p.HtmlFile = None,
    json: p.Json = False,
) -> int:
    """Fight many times under several rule specs, and compare each with the first.

    Example: `affray compare bridge --rules d3 --rules d3+crits --precision 1`

    Parameters
    ----------
    fights:
        Fights under each spec. Default: 1000.
    precision:
        Instead, run until every figure is known to within this many percentage points.
    """
    work = partial(
        comparing.compare,
        encounter,
        rules,
        fights=fights,
        precision=precision,
        seed=seed,
        workers=workers,
        scheduler=scheduler,
    )
    with writing_reports(csv, html, source=encounter):
        study = present(_with_progress(work), print_comparison, json)
    return _export(study, csv, html)


def sweep(
    encounter: p.Encounter,
    /,
    *,
    vary: list[str],
    rules: p.RuleSpecs = None,
    fights: Annotated[int, p.WHOLE] = sweeping.DEFAULT_FIGHTS,
    seed: p.Seed = None,
    workers: p.Workers = None,
    scheduler: p.Scheduler = None,
    csv: p.CsvFile = None,
    html: p.HtmlFile = None,
    json: p.Json = False,
) -> int:
    """Compare over a range of one or two fields or options, and find the break-even point.

    Example: `affray sweep bridge --vary orc.count=2..8`

    Parameters
    ----------
    vary:
        A field or option and its values, such as aldra.d3.hp=10..30:5, distance=5,30 or
        d3.fast_weapon=printed,off. Give it twice for a heat map.
    fights:
        Fights under each spec at each point.
    """
    options = {"seed": seed, "workers": workers}
    work = partial(sweeping.sweep, encounter, vary, rules, fights=fights, scheduler=scheduler)
    with writing_reports(csv, html, source=encounter):
        study = present(_with_progress(partial(work, **options)), print_sweep, json)
    return _export(study, csv, html)


def odds(
    log: p.LogFile,
    /,
    *,
    round: Annotated[int | None, p.WHOLE] = None,
    rules: str | None = None,
    fights: Annotated[int, p.WHOLE] = chances.DEFAULT_FIGHTS,
    seed: Annotated[int, p.WHOLE] = 0,
    plugin: p.Plugins = None,
    json: p.Json = False,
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
    work = partial(chances.odds, log, rules, round=round, fights=fights, seed=seed)
    present(_with_progress(partial(work, plugins=plugin or ())), print_odds, json)


def _with_progress(work: Callable[..., T]) -> Callable[[], T]:
    def run() -> T:
        with progress_bar() as progress:
            return work(progress=progress)

    return run


def _export(
    study: comparing.Comparison | sweeping.Sweep, csv: Path | None, html: Path | None
) -> int:
    if csv:
        text = to_csv(study)
        # Without the mark, Excel reads anything but ASCII in the local code page.
        write_report(csv, text, "utf-8" if text.isascii() else "utf-8-sig")
    if html:
        write_report(html, to_html(study))
    return _INTERRUPTED if study.partial else 0
