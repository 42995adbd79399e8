"""How the chances moved when one input was changed, in the terminal."""

from affray.core.names import plural
from affray.report.terminal.screen import Screen, text
from affray.report.wording import percent, signed_span, span
from affray.study.chances import Chances
from affray.study.intervals import Interval


def print_chances(screen: Screen, chances: Chances) -> None:
    was, now = chances.was, chances.now
    screen.heading("Chances of winning just after it, with 95% intervals")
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
    if not any(change.detectable for change in chances.difference.values()):
        screen.say("No difference is detectable in so many fights.")
    undecided = [(each.draws + each.unfinished) / each.fights for each in (was, now)]
    if any(undecided):
        before, after = map(percent, undecided)
        screen.say(f"Drawn or unfinished: {before} as it was, and {after} now.")
    screen.say(
        text(
            f"From {plural(was.fights, 'pair')} of fights on the same fresh dice. The figures rest "
            "on how the tactics play, and on all that was dealt or declared, secrets included.",
            "dim",
        )
    )


def _share(rate: Interval) -> str:
    return f"{percent(rate.estimate)} ({span(rate)})"
