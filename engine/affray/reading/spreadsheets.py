"""CSV as spreadsheets save it: any separator, title rows, and empty rows and columns."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice, zip_longest
from typing import Any

from affray.core.errors import InputError
from affray.core.names import fold, listing, quoted
from affray.reading.coerce import field_spellings, required_fields
from affray.reading.places import KeyPath, Place, Problems

_SEPARATORS = ",;\t|"
_MOST_TITLE_ROWS = 50
_PROSE_COLUMNS = ("note", "comment", "remark", "effect", "description")


def parse_rows(
    text: str, name: str, row: type, problems: Problems, *, most: int
) -> list[tuple[dict[str, Any], Place]]:
    """Each row under the header as a table, with its place. A `d3.hp` column makes a subtable."""
    separator, header_row = _find_header(text, name, row)
    rows = islice(_split(text, name, separator), header_row - 1, None)
    header = next(rows)[1]
    columns = _read_header(header, header_row, name)
    found: list[tuple[dict[str, Any], Place]] = []
    for number, cells in rows:
        filled = [cell for cell in cells if cell]
        is_comment = len(filled) == 1 and filled[0].startswith("#")
        if not filled or is_comment or cells == header:
            continue
        if len(found) == most:
            raise InputError(f"{name}, row {number}: too many rows; the limit is {most:,}")
        place = Place(
            name, partial(_locate, columns, number), (), partial(_locate, columns, header_row)
        )
        found.append((_read_row(cells, columns, f"{name}, row {number}", problems), place))
    return found


def _split(text: str, name: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            yield number, [_unwrap(cell.strip()) for cell in cells]
    except csv.Error as error:
        raise InputError(f"{name}, row {number + 1}: {error}; is a quote left open?") from None


def _unwrap(cell: str) -> str:
    """Undo the two ways in which people stop a spreadsheet from changing a value."""
    guarded = re.fullmatch(r'="(.*)"|\'([-+=@\d].*)', cell)
    return cell if guarded is None else guarded[1] or guarded[2] or ""


def _find_header(text: str, name: str, row: type) -> tuple[str, int]:
    """The separator and row number under which the most cells are names of columns."""
    known = field_spellings(row)
    best, found = 0, (",", 0)
    for separator in _SEPARATORS:
        for number, cells in islice(_split(text, name, separator), _MOST_TITLE_ROWS):
            score = len({known[fold(cell)] for cell in cells if fold(cell) in known})
            if score > best:
                best, found = score, (separator, number)
    if not best:
        raise InputError(
            f"{name}: found no header row; it needs the columns {listing(required_fields(row))}"
        )
    return found


def _read_header(cells: list[str], number: int, name: str) -> list[KeyPath]:
    problems = Problems()
    columns: list[KeyPath] = []
    taken: set[KeyPath] = set()
    tables: set[KeyPath] = set()
    spellings: dict[str, str] = {}
    for index, cell in enumerate(cells):
        parts = [part.strip() for part in cell.split(".", 3) if part.strip()]
        folded = tuple(map(fold, parts))
        # `D3.HP` and `d3.damage` are one table, under the spelling that came first.
        path = (*(spellings.setdefault(fold(part), part) for part in parts[:-1]), *parts[-1:])
        parents = {folded[:length] for length in range(1, len(path))}
        if path and (folded in taken or folded in tables or parents & taken):
            where = Place(f"{name}, row {number}, column {_letters(index)}")
            problems.add(where, f"{quoted(cell)} repeats an earlier column")
        taken.add(folded)
        tables |= parents
        columns.append(path)
    problems.raise_any()
    return columns


def _locate(columns: list[KeyPath], number: int, path: KeyPath) -> str:
    for index, column in enumerate(columns):
        if column and path[: len(column)] == column:
            return f"row {number}, column {_letters(index)} ({'.'.join(map(str, column))})"
    return f"row {number}"


def _read_row(
    cells: list[str], columns: list[KeyPath], row: str, problems: Problems
) -> dict[str, Any]:
    values: dict[Any, Any] = {}
    for index, (cell, column) in enumerate(zip_longest(cells, columns)):
        if not cell:
            continue
        if not column:
            fault = f"{quoted(cell)} has no heading; put a value that holds the separator in quotes"
        elif "\n" in cell and not fold(str(column[-1])).startswith(_PROSE_COLUMNS):
            fault = "this cell runs over several lines; is a quote left open?"
        else:
            table = values
            for key in column[:-1]:
                table = table.setdefault(key, {})
            table[column[-1]] = cell
            continue
        problems.add(Place(f"{row}, column {_letters(index)}"), fault)
    return values


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
