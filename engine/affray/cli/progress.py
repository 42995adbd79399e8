"""What a terminal shows while fights are fought: a bar, and the win rates so far."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Group, RenderableType
from rich.live import Live
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from affray.report.terminal.reports import chart_as_text
from affray.report.terminal.screen import Screen
from affray.study.comparison import Comparison
from affray.study.reporting.outcomes import outcomes_chart

_SECONDS_BETWEEN_FRAMES = 0.1


class ProgressDisplay:
    """`advance` is a study's `progress` callback, and `preview` is that of `compare`."""

    def __init__(self, screen: Screen, live: Live) -> None:
        self._screen = screen
        self._live = live
        self._bar = Progress(
            BarColumn(),
            TextColumn("{task.completed:,}/{task.total:,} fights,"),
            TimeRemainingColumn(compact=True),
            TextColumn("left"),
            console=screen.console,
        )
        self._task = self._bar.add_task("")
        self._figures: list[RenderableType] = []
        self._next_frame = time.monotonic()

    def advance(self, done: int, total: int) -> None:
        self._bar.update(self._task, completed=done, total=total)
        if time.monotonic() >= self._next_frame:
            self._draw()

    def preview(self, comparison: Comparison) -> None:
        chart = outcomes_chart(comparison.results)
        wins = chart.replace(series=chart.series[:1])
        self._figures = ["", chart_as_text(self._screen, wins)]
        self._draw()

    def _draw(self) -> None:
        # The bar comes first, since a short window cuts off the bottom.
        self._live.update(Group(self._bar, *self._figures), refresh=True)
        self._next_frame = time.monotonic() + _SECONDS_BETWEEN_FRAMES


@contextmanager
def progress_display(screen: Screen) -> Iterator[ProgressDisplay]:
    """Wiped at the end. It redraws without a thread, which would stop workers from forking."""
    live = Live(
        console=screen.console,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    with live:
        try:
            yield ProgressDisplay(screen, live)
        finally:
            # rich draws the last frame uncut, and cannot wipe what scrolls out of the window.
            live.update("")
