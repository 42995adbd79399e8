"""The page for a sensitivity study: its answer, and a tornado chart of the readings."""

from affray.report import rulings
from affray.report.charts.rows import Row, dots
from affray.report.pages import render
from affray.report.palette import series_by_side
from affray.study.sensitivity import Sensitivity


def sensitivity_page(study: Sensitivity) -> str:
    colour = series_by_side(study.baseline.wins)[study.side]
    rows = [
        Row(
            rulings.name(row, study).replace("_", " ").replace("=", ": ", 1),
            row.difference,
            f"{100 * row.difference.estimate:+.1f}",
            colour if row.clear else None,
        )
        for row in study.rows
    ]
    return render(
        "charts/sensitivity.html",
        styles=["report/charts/page.css", "report/charts/charts.css"],
        title=study.encounter or "What an answer rests on",
        caveats=rulings.caveats(study),
        study=study,
        rulings=rulings,
        chart=dots([("", rows)]) if rows else None,
    )
