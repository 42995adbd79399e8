"""What a terminal shows while fights are fought: a bar, and the main chart so far."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rich.console import Group
from rich.live import Live
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from affray.report.document import Chart, Reportable
from affray.report.terminal.reports import chart_as_text
from affray.report.terminal.screen import Screen


@contextmanager
def progress_display(screen: Screen) -> Iterator[dict[str, Any]]:
    """Gives a study's `progress` and `preview` callbacks. It is wiped at the end."""
    count = TextColumn("{task.completed:,}/{task.total:,} fights,")
    bar = Progress(BarColumn(), count, TimeRemainingColumn(compact=True), TextColumn("left"))
    task = bar.add_task("", total=0, visible=False)
    live = Live(
        bar, console=screen.console, transient=True, redirect_stdout=False, redirect_stderr=False
    )

    def progress(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total, visible=True)

    def preview(study: Reportable) -> None:
        charts = [each for each in study.report().blocks if isinstance(each, Chart)][:1]
        # The bar comes first, since a short window cuts off the bottom.
        live.update(Group(bar, "", *(chart_as_text(screen, each) for each in charts)), refresh=True)

    with live:
        try:
            yield {"progress": progress, "preview": preview}
        finally:
            # rich draws the last frame uncut, and cannot wipe what scrolls out of the window.
            live.update("")
