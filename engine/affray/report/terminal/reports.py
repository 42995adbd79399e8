"""A report in the terminal."""

from rich.cells import cell_len
from rich.console import RenderableType
from rich.text import Text

from affray.report import tables
from affray.report.direction import isolated
from affray.report.document import Action, Actions, Chart, Figure, Notes, Report, Table
from affray.report.terminal.screen import Screen, make_table, side_colours, text


def print_report(screen: Screen, report: Report, *, details: bool = False) -> None:
    report = tables.for_the_command_line(report)
    basis = f": {report.basis}" if report.basis else ""
    screen.say(_text(screen, report.title, "bold"), _text(screen, basis))
    if report.headline:
        screen.say()
    for line in report.headline:
        screen.say(_text(screen, line))
    for block in report.blocks:
        if details or not block.detail:
            _print_block(screen, block, details=details)
    if not details and any(block.detail for block in report.blocks):
        screen.say("Add --details for more.", style="dim")


def _print_block(screen: Screen, block: Notes | Table | Chart | Actions, *, details: bool) -> None:
    colour = "yellow" if isinstance(block, Notes) and block.doubt else ""
    indent = 2 if block.title else 0
    screen.say()
    if block.title:
        screen.say(_text(screen, block.title, f"bold {colour}"))
    match block:
        case Notes():
            for line in block.lines:
                screen.say(_text(screen, line, colour), indent=indent)
        case Actions():
            for action in block.actions:
                _print_action(screen, action, indent)
        case Table():
            screen.block(_table(screen, block))
        case Chart():
            screen.block(chart_as_text(screen, block, details=details))
            for action in tables.actions_of(block) if details else ():
                _print_action(screen, action, indent)


def _print_action(screen: Screen, action: Action, indent: int) -> None:
    if action.command:
        screen.verbatim(_text(screen, f"{action.label}: ") + text(action.command, "cyan"), indent)


def chart_as_text(screen: Screen, chart: Chart, *, details: bool = False) -> RenderableType:
    """A table, with a bar before each figure if the chart has bars and there is room."""
    table = tables.as_table(chart, details=details)
    values = [figure.value for *_, figure in tables.figures_of(chart)]
    if chart.kind != "bars" or not values or min(values) < 0:
        return _table(screen, table)
    columns = sorted(tables.figure_columns(table))
    taken = sum(
        2 + max(cell_len(tables.text_of(cell)) for cell in column)
        for column in zip(table.columns, *table.rows, strict=True)
    )
    width = screen.room_for_bars(taken, len(columns))
    if not width:
        return _table(screen, table)
    full = 1 if chart.unit == "share" else max(values) or 1
    colours = side_colours(series.name for series in chart.series)
    names = (name for _, name, _ in tables.figures_of(chart))
    widest = max(cell_len(figure.text) for *_, figure in tables.figures_of(chart))

    def with_bar(cell: str | Figure) -> Text:
        if isinstance(cell, str):
            return _text(screen, cell)
        bar = screen.bar(cell.value / full, width, colours[next(names)])
        return Text.assemble(_text(screen, f"{cell.text:>{widest}} "), bar)

    return make_table(table.columns, [list(map(with_bar, row)) for row in table.rows])


def _table(screen: Screen, table: Table) -> RenderableType:
    rows = [[_text(screen, tables.text_of(cell)) for cell in row] for row in table.rows]
    return make_table(table.columns, rows, numbers=tables.figure_columns(table))


def _text(screen: Screen, words: str, style: str = "") -> Text:
    """A pipe gets no marks of direction, which would only hinder a search."""
    return Text(isolated(words), style) if screen.console.is_terminal else text(words, style)
