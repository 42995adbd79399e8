"""Splitting CSV and its kin into cells, without letting a stray quote swallow any."""

import csv
import io
import re
from collections.abc import Iterator

from affray.core.errors import InputError


def split_rows(text: str, name: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's number and cells."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            yield number, cells
    except csv.Error as error:
        raise InputError(f"{name}, row {number + 1}: {error}; is a quote left open?") from None


def refuse_stray_quotes(text: str, name: str, separator: str) -> None:
    """A quote left open, or a ditto mark, makes one cell of all that lies before the next quote."""
    if '"' not in text:
        return
    lines = [f"{line}\n" for line in text.split("\n")] + ["\n"]  # For a last quote to run into.
    start = 0
    for _, cells in split_rows("".join(lines), name, separator):
        end = start + 1 + sum(cell.count("\n") for cell in cells)
        runs_on = end > start + 1 and (
            not _is_well_quoted(lines[start:end], separator)
            or _holds_a_row(cells, lines[start], separator)
        )
        if runs_on or any(cell.lstrip(" ").startswith(separator) for cell in cells):
            raise InputError(
                f'{name}, line {start + 1}: a quote (") here swallows the cells after it; '
                "is a quote left open? If it is a ditto mark, write the value out"
            )
        start = end


def _is_well_quoted(lines: list[str], separator: str) -> bool:
    try:
        next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _holds_a_row(cells: list[str], first_line: str, separator: str) -> bool:
    """Whether a later line of a cell has separators enough to be a row, and not prose.

    Prose has a space after each comma, so those count only in a table that is typed that way.
    """
    is_spaced = f"{separator} " in first_line.partition('"')[0]
    between_cells = re.escape(separator) + ("" if is_spaced else "(?! )")
    enough = 1 if len(cells) <= 2 else max(2, len(cells) // 2)
    later_lines = (line for cell in cells for line in cell.split("\n")[1:])
    return any(len(re.findall(between_cells, line)) >= enough for line in later_lines)
