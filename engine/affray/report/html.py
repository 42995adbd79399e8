"""A report as HTML: a whole page that works offline, or a part of the workbench's."""

import json

from markupsafe import Markup, escape

from affray.report import tables
from affray.report.direction import isolated
from affray.report.document import Chart, Report
from affray.report.drawing import draw
from affray.report.pages.templates import ENVIRONMENT, render

# Each chart is drawn at both widths, so that its text keeps its size. report.css shows one.
_WIDTHS = {"wide": 760, "narrow": 340}


def page(report: Report) -> str:
    """Each action is shown with its command."""
    body = Markup(_body(tables.for_the_command_line(report), buttons=False))
    return render(
        "report/pages/page.html",
        styles=["report/pages/report.css"],
        title=report.title,
        basis=_text(report.basis),
        caveats=(),
        body=body,
    )


def fragment(report: Report) -> str:
    """All but the title and the basis, to be styled by base.css and report.css.

    Each action is a button with `data-kind` and, as JSON, `data-arguments`. So is each mark of a
    chart that has an action.
    """
    return _body(report, buttons=True)


def _body(report: Report, *, buttons: bool) -> str:
    return ENVIRONMENT.get_template("report/pages/report.html").render(
        report=report, buttons=buttons, tables=tables, text=_text, drawn=_drawn, json=json.dumps
    )


def _text(text: str) -> Markup:
    return escape(isolated(text))


def _drawn(chart: Chart) -> Markup:
    return Markup("").join(
        Markup('<div class="{}">{}</div>').format(name, Markup(draw(chart, width)))
        for name, width in _WIDTHS.items()
    )
