"""Tables as spreadsheets save them: any separator, title rows, and empty rows and columns."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, zip_longest
from typing import Any

from affray.core.errors import InputError
from affray.core.names import fold, listing, quoted
from affray.reading.coerce import field_named, required_fields
from affray.reading.places import KeyPath, Place, Problems, Row

Cells = Iterable[tuple[int, list[str]]]
"""Each row's number and cells."""

_SEPARATORS = ",;\t|"
_MOST_TITLE_ROWS = 50
_PROSE_COLUMNS = ("note", "comment", "remark", "effect", "description", "block", "stat", "special")


class RowReader:
    """Reads each row under a header as a table. A `d3.hp` column makes a subtable.

    Columns whose heading `is_spare` are passed over, and listed in `spare` if they hold anything.
    """

    def __init__(
        self,
        row: type,
        problems: Problems,
        most: int,
        required: Sequence[str] = (),
        is_spare: Callable[[str], bool] = lambda heading: False,
    ) -> None:
        self._row, self._problems, self._most, self._is_spare = row, problems, most, is_spare
        self._required = required or required_fields(row)
        self.spare: dict[str, None] = {}

    def read_text(self, text: str, name: str) -> list[Row]:
        """The separator is the one under which the most cells are names of columns."""
        headers = {each: self._find_header(_split(text, name, each)) for each in _SEPARATORS}
        separator = max(headers, key=lambda each: len(headers[each][0]))
        return self._read(_split(text, name, separator), headers[separator], name)

    def read_workbook(self, sheets: Sequence[tuple[str, list[list[str]]]], name: str) -> list[Row]:
        """Every sheet that has the required columns is read, or failing that the likeliest one."""
        tables = {
            title: [(number, list(map(_unwrap, row))) for number, row in enumerate(rows, start=1)]
            for title, rows in sheets
        } or {"": []}
        headers = {title: self._find_header(cells) for title, cells in tables.items()}
        chosen = [title for title, (fields, _) in headers.items() if fields >= set(self._required)]
        chosen = chosen or [max(headers, key=lambda title: len(headers[title][0]))]
        self.spare |= {
            f"sheet {each}": None for each in tables if tables[each] and each not in chosen
        }
        return [
            row
            for title in chosen
            for row in self._read(
                tables[title], headers[title], f"{name}, sheet {title}" if len(tables) > 1 else name
            )
        ]

    def _find_header(self, rows: Cells) -> tuple[set[str], int]:
        """The fields that are named in the row which names the most, and that row's number."""
        best: tuple[set[str], int] = (set(), 0)
        for number, cells in islice(rows, _MOST_TITLE_ROWS):
            fields = {name for cell in cells if (name := field_named(self._row, cell))}
            if len(fields) > len(best[0]):
                best = (fields, number)
        return best

    def _read(self, cells: Cells, found: tuple[set[str], int], name: str) -> list[Row]:
        fields, header_row = found
        if not fields:
            wanted = listing(self._required)
            raise InputError(f"{name}: found no header row; it needs the columns {wanted}")
        rows = islice(cells, header_row - 1, None)
        header = next(rows)[1]
        spare = self._spare_columns(header)
        columns = self._read_header(header, spare, f"{name}, row {header_row}")
        read: list[Row] = []
        for number, row in rows:
            filled = [cell for cell in row if cell]
            is_comment = len(filled) == 1 and filled[0].startswith("#")
            is_rule = all(re.fullmatch(":?-{3,}:?", cell) for cell in filled)
            if is_comment or is_rule or row == header:
                continue
            if len(read) == self._most:
                raise InputError(
                    f"{name}, row {number}: too many rows; the limit is {self._most:,}"
                )
            self.spare |= {header[at]: None for at in spare if at < len(row) and row[at]}
            row = ["" if index in spare else cell for index, cell in enumerate(row)]
            place = Place(
                name, partial(_locate, columns, number), (), partial(_locate, columns, header_row)
            )
            read.append((_read_row(row, columns, f"{name}, row {number}", self._problems), place))
        return read

    def _spare_columns(self, header: list[str]) -> list[int]:
        """A second column of notes is spare too."""
        notes = [at for at, cell in enumerate(header) if field_named(self._row, cell) == "notes"]
        own = [at for at, cell in enumerate(header) if cell and self._is_spare(cell)]
        return sorted(own + notes[1:])

    def _read_header(self, cells: list[str], spare: list[int], row: str) -> list[KeyPath]:
        problems = Problems()
        columns: list[KeyPath] = []
        taken: set[KeyPath] = set()
        tables: set[KeyPath] = set()
        spellings: dict[str, str] = {}
        for index, cell in enumerate(cells):
            # The stop in `No. of Attacks` starts no subtable.
            parts = [cell] if field_named(self._row, cell) else cell.split(".", 3)
            parts = [part.strip() for part in parts if part.strip() and index not in spare]
            folded = tuple(fold(part.replace("#", "number")) for part in parts)
            # `D3.HP` and `d3.damage` are one table, under the spelling that came first.
            path = (*(spellings.setdefault(fold(part), part) for part in parts[:-1]), *parts[-1:])
            parents = {folded[:length] for length in range(1, len(path))}
            if path and (folded in taken or folded in tables or parents & taken):
                where = Place(f"{row}, column {_letters(index)}")
                problems.add(where, f"{quoted(cell)} repeats an earlier column")
            taken.add(folded)
            tables |= parents
            columns.append(path)
        problems.raise_any()
        return columns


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
