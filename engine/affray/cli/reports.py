"""The flags that every study's command has, and running a study to put out its report."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from inspect import signature
from pathlib import Path
from typing import Annotated, Protocol, TypeVar

from cyclopts import Parameter

import affray
from affray.cli.output import (
    BAD_INPUT,
    INTERRUPTED,
    HasJson,
    complain,
    do_work,
    print_result,
    showing_progress,
    write_report,
    writing_reports,
)
from affray.cli.parameters import WHOLE, Force, HtmlFile, Json, Seed
from affray.report.document import Reportable
from affray.report.terminal.reports import print_report
from affray.report.terminal.screen import Screen


class Study(Reportable, HasJson, Protocol): ...


S = TypeVar("S", bound=Study)
T = TypeVar("T")
Writer = Callable[[T], str]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Running:
    seed: Seed = None
    workers: Annotated[int | None, WHOLE, Parameter(help="Processes. Default: one a core.")] = None
    scheduler: Annotated[str | None, Parameter(help="A Dask scheduler to run on.")] = None


@Parameter(name="*", group="Output")
@dataclass(frozen=True, kw_only=True)
class Output:
    details: Annotated[
        bool, Parameter(help="Add what the short report leaves out.", show_default=False)
    ] = False
    html: HtmlFile = None
    markdown: Annotated[Path | None, Parameter(help="Write the report to this Markdown file.")] = (
        None
    )
    force: Force = False
    json: Json = False

    def files(self) -> list[tuple[Path | None, Writer[Reportable]]]:
        return [
            (self.html, affray.to_html),
            (self.markdown, partial(affray.to_markdown, details=self.details)),
        ]


@Parameter(name="*", group="Output")
@dataclass(frozen=True, kw_only=True)
class OutputWithChart(Output):
    svg: Annotated[Path | None, Parameter(help="Write the main chart to this SVG file.")] = None

    def files(self) -> list[tuple[Path | None, Writer[Reportable]]]:
        return [*super().files(), (self.svg, affray.to_svg)]


@Parameter(name="*", group="Output")
@dataclass(frozen=True, kw_only=True)
class OutputWithRows(OutputWithChart):
    csv: Annotated[Path | None, Parameter(help="Write the figures to this CSV file.")] = None

    def files(self) -> list[tuple[Path | None, Writer[Reportable]]]:
        return [(self.csv, _for_excel), *super().files()]


def _for_excel(study: Reportable) -> str:
    """Without the byte order mark, Excel reads anything but ASCII in the local code page."""
    table = affray.to_csv(study)
    return table if table.isascii() else f"\ufeff{table}"


def put_out(
    work: Callable[..., S],
    output: Output,
    source: str | Path,
    more_files: Sequence[tuple[Path | None, Writer[S]]] = (),
) -> int:
    """Do the work, print its report, write the files and give the exit status.

    A closed pipe does not cost the files, nor one file's failure the others.
    """
    files = [(path, writer) for path, writer in (*more_files, *output.files()) if path]

    def show(screen: Screen, study: S) -> None:
        print_report(screen, study.report(), details=output.details)

    with writing_reports(*(path for path, _ in files), source=source, force=output.force):
        with showing_progress() as callbacks:
            wanted = callbacks.keys() & signature(work).parameters
            study = do_work(partial(work, **{key: callbacks[key] for key in wanted}), output.json)
        with ExitStack() as afterwards:
            for path, writer in reversed(files):
                afterwards.callback(_write, path, writer, study)
            print_result(study, show, output.json)
    # Only the studies that can be cut short have these.
    if error := getattr(study, "error", None):
        complain("error", error)
        return BAD_INPUT
    return INTERRUPTED if getattr(study, "partial", False) else 0


def _write(path: Path, writer: Writer[S], study: S) -> None:
    write_report(path, writer(study))
