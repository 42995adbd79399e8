"""What a search for better play found, in a player's words."""

from affray.report import tunings
from affray.report.terminal.screen import Screen, text
from affray.report.terminal.studies import outcomes_table, print_warnings
from affray.study.tuning import Tuning


def print_tuning(screen: Screen, tuning: Tuning) -> None:
    screen.say(text(tuning.encounter, "bold"), f": {tunings.headline(tuning)}")
    for caveat in tunings.caveats(tuning):
        screen.say(caveat, style="yellow")
    for side, found in tuning.sides.items():
        screen.heading(side)
        for change in found.changes:
            screen.say(f"{change.says}.", indent=2, style="bold")
        screen.say(tunings.worth(found), indent=2)
        for each in found.choices:
            screen.say(tunings.appraisal(each), indent=2)
    if odds := tunings.odds(tuning):
        screen.say()
        screen.console.print(outcomes_table(screen, odds))
    print_warnings(screen, tuning.warnings)
    screen.say()
    screen.say(tunings.small_print(tuning), style="dim")
