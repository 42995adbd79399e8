"""The document that every study returns, and that every renderer writes.

All text in it is plain, and any of it may be a user's own. Escaping is each renderer's job.
"""

from typing import Literal, Protocol

from affray.core.model.records import Record


class Figure(Record):
    """A measured number with its 95% interval. `text` is how it is printed, such as `35%`."""

    text: str
    value: float
    low: float | None = None
    high: float | None = None


class Action(Record):
    """Something that the reader can do next, such as watching one of the fights.

    `command` does it at a terminal. The workbench does it from `kind` and `arguments`.
    One with no command is offered only in the workbench.
    """

    label: str
    kind: str
    arguments: dict[str, str | int]
    command: str = ""


class Block(Record, kw_only=True, tag=True):
    """One part of a report. A `detail` is left out of the short report."""

    title: str = ""
    detail: bool = False


class Notes(Block):
    """Sentences. A `doubt` is a reason to trust the figures less."""

    lines: tuple[str, ...]
    doubt: bool = False


class Table(Block):
    columns: tuple[str, ...]
    rows: tuple[tuple[str | Figure, ...], ...]


class Actions(Block):
    actions: tuple[Action, ...]


class Series(Record):
    """A figure for each of a chart's labels, or None where there is none yet."""

    name: str
    figures: tuple[Figure | None, ...]
    actions: tuple[Action | None, ...] = ()


class Chart(Block):
    """Figures for each label and series, which a format with no pictures shows as a table.

    `bars` and `intervals` have a row for each label, `lines` and `columns` run along the labels,
    and `heat` has a row for each series. `reference` is a value to mark, such as an even chance.
    A `share` runs from 0 to 1, and `points` are the difference of two shares.
    """

    kind: Literal["bars", "intervals", "lines", "columns", "heat"]
    labels: tuple[str, ...]
    series: tuple[Series, ...]
    label_title: str = ""
    value_title: str = ""
    unit: Literal["share", "points", "number"] = "share"
    reference: float | None = None


class Rows(Record):
    """A study's results as bare values, for a spreadsheet."""

    columns: tuple[str, ...]
    rows: tuple[tuple[str | float | None, ...], ...]


class Report(Record):
    """`basis` says what was fought, and `headline` answers the question.

    The first chart is the main one.
    """

    title: str
    basis: str
    headline: tuple[str, ...]
    blocks: tuple[Notes | Table | Chart | Actions, ...]
    rows: Rows | None = None

    def report(self) -> "Report":
        """Itself, so that a report can be written wherever a study's result can."""
        return self


class Reportable(Protocol):
    """The result of any study."""

    def report(self) -> Report: ...
