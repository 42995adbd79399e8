"""A sensitivity study in plain words, for the terminal and the page alike."""

from affray.core.names import in_prose, plural
from affray.report import wording
from affray.study.sensitivity import Reading, Sensitivity
from affray.study.warnings import MANY_UNFINISHED

_MOST_NAMED = 3


def headline(study: Sensitivity) -> str:
    fights = plural(study.baseline.fights, "fight")
    return f"other readings of {study.baseline.rules}, on the same {fights}, seed {study.seed}"


def answer(study: Sensitivity) -> list[str]:
    """Which readings, if any, change who is favoured, and how far the clear ones move the odds."""
    rate = wording.percent(study.baseline.win_rates[study.side].estimate)
    said = [f"As we read the rules, {wording.verdict(study.baseline)}: {study.side} wins {rate}."]
    clear = [row for row in study.rows if row.clear]
    upsets: dict[str | None, list[str]] = {}
    for row in clear:
        if row.favoured != study.favoured:
            upsets.setdefault(row.favoured, []).append(name(row, study))
    for favoured, names in upsets.items():
        verdict = f"the odds favour {favoured}" if favoured else "no side is clearly favoured"
        said.append(f"With {_any_of(names)}, {verdict}.")
    if not study.rows:
        said.append("No ruling came up in these fights.")
    elif not upsets:
        said.append(f"Of {plural(len(study.rows), 'other reading')}, none clearly changes that.")
    if clear:
        rates = [row.win_rate.estimate for row in clear]
        rates.append(study.baseline.win_rates[study.side].estimate)
        ends = f"{wording.percent(min(rates))} to {wording.percent(max(rates))}"
        said.append(f"The readings with a clear effect put {study.side} anywhere from {ends}.")
    return said


def _any_of(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return " or ".join(names[:_MOST_NAMED] + ([f"{more} more below"] if more > 0 else []))


def name(row: Reading, study: Sensitivity) -> str:
    return f"{row.ruling.removeprefix(f'{study.baseline.ruleset}.')}={row.reading}"


def caveats(study: Sensitivity) -> list[str]:
    stopped = [wording.stopped_early("fights", study.error)] if study.partial else []
    return stopped + wording.left_out(study.left_out)


def warnings(study: Sensitivity) -> list[str]:
    """A reading can lower a win rate by leaving fights unfinished, which is no gain for the foe."""
    stalled = [
        f"{name(row, study)} ({row.unfinished_rate.estimate:.0%})"
        for row in study.rows
        if row.unfinished_rate.estimate >= MANY_UNFINISHED
    ]
    said = [f"Many fights never finish with {in_prose(stalled)}."] if stalled else []
    return [*study.warnings, *said]


def small_print(study: Sensitivity) -> list[str]:
    said = [
        *wording.footnotes([study.baseline]),
        "An effect is clear if it is beyond chance even among this many rows. Readings are tried "
        "one at a time, with the built-in tactics, which do not adapt their play to them.",
    ]
    if study.idle:
        idle = [each.removeprefix(f"{study.baseline.ruleset}.") for each in study.idle]
        said.append(f"Never came up, and so cost no fights: {', '.join(idle)}.")
    return said
