"""The page for a search for better play: what to do, and the odds before and after."""

from affray.report import tunings
from affray.report.charts.comparison import outcome_rows
from affray.report.charts.rows import bars
from affray.report.pages import render
from affray.study.tuning import Tuning


def tuning_page(tuning: Tuning) -> str:
    odds = [(each.rules.capitalize(), outcome_rows(each)) for each in tunings.odds(tuning)]
    return render(
        "charts/tuning.html",
        styles=["report/charts/page.css", "report/charts/charts.css"],
        title=tuning.encounter or "Better play",
        caveats=tunings.caveats(tuning),
        tuning=tuning,
        tunings=tunings,
        outcomes=bars(odds) if odds else None,
    )
