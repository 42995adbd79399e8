"""What a search for better play found, in a player's words."""

from affray.core.names import plural
from affray.report import wording
from affray.report.terminal.screen import Screen, text
from affray.report.terminal.studies import outcomes_table, print_warnings
from affray.study.intervals import Interval
from affray.study.tuning import SideTuning, Tuning

_KINDS = {
    "dominant": "is dominant: no situation tried is better without it",
    "trap": "is a trap: no situation tried is better with it",
    "decision": "is a real decision: it is best taken only at times",
    "unclear": "made no detectable difference",
}
_SMALL_PRINT = (
    "Gains are measured on fresh fights, against foes who play as before. Only dials and simple "
    "policies were tried, so the best play may be worth more."
)


def print_tuning(screen: Screen, tuning: Tuning) -> None:
    screen.say(
        text(tuning.encounter, "bold"), f": better play under {tuning.rules}, seed {tuning.seed}"
    )
    if tuning.partial:
        screen.say(wording.stopped_early("sides", tuning.error), style="yellow")
    for side, found in tuning.sides.items():
        screen.heading(side)
        _print_side(screen, found)
    if tuning.before and tuning.after:
        odds = [tuning.before.replace(rules="as now")]
        if any(found.changes for found in tuning.sides.values()):
            odds.append(tuning.after.replace(rules="all changes"))
        screen.say()
        screen.console.print(outcomes_table(screen, odds))
    print_warnings(screen, tuning.warnings)
    screen.say()
    screen.say(_SMALL_PRINT, style="dim")


def _print_side(screen: Screen, found: SideTuning) -> None:
    for change in found.changes:
        screen.say(f"{change.says}.", indent=2, style="bold")
    tried = plural(found.tried, "change")
    if found.changes:
        screen.say(f"That is worth {_points(found.gain)}, and is the best of {tried}.", indent=2)
    else:
        screen.say(f"Nothing better was found among {tried}.", indent=2)
    for each in found.choices:
        worth = f"Always, against never, is worth {_points(each.worth)}."
        screen.say(f"To {each.choice} {_KINDS[each.kind]}. {worth}", indent=2)


def _points(gain: Interval) -> str:
    return f"{100 * gain.estimate:+.1f} points ({wording.signed_span(gain)})"
