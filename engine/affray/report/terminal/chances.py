"""How the chances moved when one input was changed, in the terminal."""

from affray.report.terminal.screen import Screen
from affray.report.wording import percent, signed_span, span
from affray.study.alternatives import basis_of, remarks_on
from affray.study.chances import Chances
from affray.study.intervals import Interval


def print_chances(screen: Screen, chances: Chances) -> None:
    was, now = chances.was, chances.now
    screen.heading("Chances of winning just after it")
    rows = [
        [
            side,
            _share(was.win_rates[side]),
            _share(now.win_rates[side]),
            f"{100 * change.estimate:+.1f} points ({signed_span(change)})",
        ]
        for side, change in chances.difference.items()
    ]
    screen.table(["Side", "Was", "Now", "Difference"], rows, numbers=(1, 2, 3))
    screen.say()
    for remark in remarks_on(chances):
        screen.say(remark)
    screen.say(basis_of(chances), style="dim")


def _share(rate: Interval) -> str:
    return f"{percent(rate.estimate)} ({span(rate)})"
