"""The one way out to the terminal, so that users' text is never taken for markup or escapes."""

import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Literal

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.text import Text

from affray.core.model.events import Event, Fell, Fled
from affray.report.captions import printable
from affray.report.palette import series_by_side

if TYPE_CHECKING:
    from rich.table import Table

_WIDTH_IN_A_PIPE = 120
_SIDE_COLOURS = ("blue", "red", "green", "magenta", "yellow", "cyan")
_EIGHTHS = " \u258f\u258e\u258d\u258c\u258b\u258a\u2589"
_BLOCK = "\u2588"
Row = Sequence[str | Text]


def text(content: object, style: str = "") -> Text:
    return Text(printable(str(content)), style)


def style_of(event: Event) -> str:
    return "dim" if event.minor else "bold" if isinstance(event, Fell | Fled) else ""


def _as_text(part: str | Text) -> Text:
    return text(part) if isinstance(part, str) else part


def make_table(
    header: Sequence[str], rows: Iterable[Row], *, numbers: Iterable[int] = ()
) -> "Table":
    """`numbers` are the columns to set flush right."""
    # Imported here because narrating a fight needs no table, and should start quickly.
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.show_header = any(header)
    flush_right = set(numbers)
    for index, title in enumerate(header):
        justify: Literal["left", "right"] = "right" if index in flush_right else "left"
        table.add_column(text(title), justify=justify, overflow="fold")
    for row in rows:
        table.add_row(*map(_as_text, row))
    return table


def side_colours(sides: Iterable[str]) -> dict[str, str]:
    return {side: _SIDE_COLOURS[series] for side, series in series_by_side(sides).items()}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """rich would exit with status 1, which here means that a check found a fault."""
        self.quiet = True
        raise BrokenPipeError


class Screen:
    def __init__(self, *, stderr: bool = False) -> None:
        self.console = _Console(stderr=stderr, markup=False, emoji=False, highlight=False)
        if not self.console.is_terminal and "COLUMNS" not in os.environ:
            self.console.width = _WIDTH_IN_A_PIPE

    def say(self, *parts: str | Text, indent: int = 0, style: str = "") -> None:
        """A line of prose. In a pipe it stays one line, for grep's sake."""
        line = Text.assemble(*map(_as_text, parts))
        line.stylize_before(style)
        if not self.console.is_terminal or indent + line.cell_len <= self.console.width:
            self.verbatim(line, indent)
        else:
            self.console.print(Padding(line, (0, 0, 0, indent), expand=False))

    def verbatim(self, line: Text, indent: int = 0) -> None:
        """A line that must not be wrapped, such as a command to copy."""
        if self.console.is_terminal:
            self.console.print(Text(" " * indent) + line, soft_wrap=True)
        else:  # There is nothing to style, and a long fight has many lines.
            self.console.file.write(f"{' ' * indent}{line.plain}\n")

    def block(self, drawn: RenderableType) -> None:
        """A table or the like, without the spaces with which rich pads each line."""
        for segments in self.console.render_lines(drawn, pad=False):
            line = Text.assemble(*((each.text, each.style or "") for each in segments))
            line.rstrip()
            self.verbatim(line)

    def heading(self, title: str) -> None:
        self.say()
        self.say(title, style="bold")

    def table(
        self, header: Sequence[str], rows: Iterable[Row], *, numbers: Iterable[int] = ()
    ) -> None:
        self.block(make_table(header, rows, numbers=numbers))

    def bar(self, share: float, width: int, style: str = "") -> Text:
        if self.console.options.ascii_only:
            return Text(("#" * round(share * width)).ljust(width), style)
        blocks, eighths = divmod(round(share * width * 8), 8)
        return Text((_BLOCK * blocks + _EIGHTHS[eighths].strip()).ljust(width), style)

    def room_for_bars(self, others: int, bars: int) -> int:
        """The width of each bar beside columns that take up `others`; 0 if there is no room."""
        room = min(24, (self.console.width - others) // bars - 1)
        return room if room >= 6 else 0
