"""A sensitivity study in the terminal."""

from affray.report import rulings, wording
from affray.report.terminal.screen import Row, Screen, text
from affray.report.terminal.studies import print_warnings
from affray.study.sensitivity import Sensitivity


def print_sensitivity(screen: Screen, study: Sensitivity) -> None:
    screen.say(text(study.encounter, "bold"), f": {rulings.headline(study)}")
    for caveat in rulings.caveats(study):
        screen.say(caveat, style="yellow")
    screen.say()
    screen.say(" ".join(rulings.answer(study)), style="bold")
    print_warnings(screen, rulings.warnings(study))
    rows: list[Row] = [
        [
            text(rulings.name(row, study), "bold" if row.clear else ""),
            wording.percent(row.win_rate.estimate),
            f"{100 * row.difference.estimate:+.1f}",
            text(wording.signed_span(row.difference), "dim"),
            "clear" if row.clear else "",
        ]
        for row in study.rows
    ]
    if rows:
        screen.say()
        screen.table(["Reading", "Wins", "Points", "95% interval", ""], rows, numbers=(1, 2, 3))
    screen.say()
    for sentence in rulings.small_print(study):
        screen.say(sentence, style="dim")
