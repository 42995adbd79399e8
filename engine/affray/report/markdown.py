"""A report as Markdown, to paste into a post. Its charts become tables."""

import re
from collections.abc import Iterable, Iterator

from affray.report.captions import printable
from affray.report.direction import isolated
from affray.report.document import Action, Actions, Chart, Notes, Reportable, Table
from affray.report.signatures import MARKDOWN_SIGNATURE, signed
from affray.report.tables import as_table, figure_columns, for_the_command_line, text_of

_MARKUP = re.compile(
    r"""
      [\\`*_\[\]<>|~&#$^@]
    | ^[-+](?=[-\s]|$)        # what would begin a list
    | :(?=//) | (?<=www)\.    # what would become a link
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NUMBERED_ITEM = re.compile(r"^(\d+)([.)](?:\s|$))")


def to_markdown(study: Reportable, *, details: bool = False) -> str:
    """A study's report as Markdown. With `details`, it has what the short report leaves out."""
    report = for_the_command_line(study.report())
    paragraphs = [f"## {_plain(report.title)}", *map(_plain, report.headline)]
    for block in report.blocks:
        if details or not block.detail:
            if block.title:
                paragraphs.append(f"### {_plain(block.title)}")
            paragraphs.append("\n".join(_lines(block, details=details)))
    paragraphs.append(_plain(report.basis))
    return signed("".join(f"{each}\n\n" for each in paragraphs if each), MARKDOWN_SIGNATURE)


def _lines(block: Notes | Table | Chart | Actions, *, details: bool) -> Iterable[str]:
    match block:
        case Notes():
            return (f"{'> ' if block.doubt else ''}- {_plain(line)}" for line in block.lines)
        case Actions():
            return map(_action, block.actions)
        case Table():
            return _table(block)
        case Chart():
            return _table(as_table(block, details=details))


def _table(table: Table) -> Iterator[str]:
    if not table.rows:
        return
    flush_right = figure_columns(table)
    yield _row(map(_plain, table.columns))
    yield _row("---:" if at in flush_right else "---" for at in range(len(table.columns)))
    for row in table.rows:
        yield _row(_plain(text_of(cell)) for cell in row)


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _action(action: Action) -> str:
    # Nothing can be escaped in code, but it ends only at a fence as long as the one that began it.
    fence = "`" * (1 + max(map(len, re.findall("`+", action.command)), default=0))
    return f"- {_plain(action.label)}: {fence} {printable(action.command)} {fence}"


def _plain(text: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", isolated(text).strip())
    return _NUMBERED_ITEM.sub(r"\1\\\2", escaped)
