"""What the renderers share in setting figures out as text."""

from affray.report.document import Action, Actions, Chart, Figure, Notes, Report, Table

RANGE_TITLE = "95% range"


def likely_range(figure: Figure, unit: str) -> str:
    """Its interval, or nothing if it has none."""
    if figure.low is None or figure.high is None:
        return ""
    if unit == "number":
        return f"{figure.low:,.1f} to {figure.high:,.1f}"
    sign = "+" if unit == "points" else ""
    return f"{100 * figure.low:{sign}.1f} to {100 * figure.high:{sign}.1f}"


def as_table(chart: Chart, *, details: bool) -> Table:
    """For a format with no pictures. Bars of several series give their intervals as a detail."""
    if chart.kind in {"bars", "intervals"} and (details or len(chart.series) == 1):
        return as_list(chart)
    return _as_grid(chart)


def figures_of(chart: Chart) -> list[tuple[str, str, Figure]]:
    """Each figure with its label and the name of its series, label by label."""
    return [
        (label, series.name, figure)
        for index, label in enumerate(chart.labels)
        for series in chart.series
        if (figure := series.figures[index])
    ]


def for_the_command_line(report: Report) -> Report:
    """Without the actions that have no command, which only the workbench can carry out."""
    blocks: list[Notes | Table | Chart | Actions] = []
    for block in report.blocks:
        if not isinstance(block, Actions):
            blocks.append(block)
        elif actions := tuple(action for action in block.actions if action.command):
            blocks.append(block.replace(actions=actions))
    return report.replace(blocks=tuple(blocks))


def actions_of(chart: Chart) -> list[Action]:
    """Each once, though every line of a sweep has the same."""
    actions = (action for series in chart.series for action in series.actions if action)
    return list({action.label: action for action in actions}.values())


def as_list(chart: Chart) -> Table:
    """A row for each figure, with its interval."""
    columns = (chart.label_title, "", chart.value_title, RANGE_TITLE)
    rows = [
        (label, name if len(chart.series) > 1 else "", figure, likely_range(figure, chart.unit))
        for label, name, figure in figures_of(chart)
    ]
    used = [index for index in range(len(columns)) if any(row[index] for row in rows)]
    return Table(
        tuple(columns[index] for index in used),
        tuple(tuple(row[index] for index in used) for row in rows),
    )


def _as_grid(chart: Chart) -> Table:
    """The figures alone. A heat map keeps its shape, and other charts have a row for each label."""
    cells = [[figure or "" for figure in series.figures] for series in chart.series]
    names = [series.name for series in chart.series]
    if chart.kind == "heat":
        rows = [(name, *row) for name, row in zip(names, cells, strict=True)]
        return Table((chart.label_title, *chart.labels), tuple(rows))
    return Table((chart.label_title, *names), tuple(zip(chart.labels, *cells, strict=True)))


def figure_columns(table: Table) -> set[int]:
    """The columns to set flush right."""
    return {at for row in table.rows for at, cell in enumerate(row) if isinstance(cell, Figure)}


def text_of(cell: str | Figure) -> str:
    return cell if isinstance(cell, str) else cell.text
