"""The sheets of an `.xlsx` workbook, as rows of the texts that a CSV file would hold."""

import io
import re
import warnings
import zipfile
from datetime import datetime, time
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import iterparse

from affray.core.errors import InputError
from affray.core.names import quoted
from affray.reading.files import read_bytes
from affray.reading.text import OLD_WORKBOOK

_MOST_UNPACKED_BYTES = 20_000_000
_MOST_CELLS = 5_000_000

Rows = list[list[str]]


class Sheet(NamedTuple):
    """Row N is item N-1 of `rows`, and empty ends are cut off.

    `hidden` has row numbers. `merged` has the row number and column index of each cell that took
    its text from the one above.
    """

    title: str
    rows: Rows
    hidden: set[int]
    merged: list[tuple[int, int]]


def read_sheets(path: Path) -> list[Sheet]:
    """Each visible sheet."""
    data = read_bytes(path)
    if data.startswith(OLD_WORKBOOK):
        raise InputError(
            f"{path}: this is an old .xls workbook, or has a password; "
            "save it as .xlsx with no password, or as CSV"
        )
    try:
        _refuse_large_contents(data, path)
        with warnings.catch_warnings():
            # openpyxl warns of each feature that it would lose on saving, which we never do.
            warnings.filterwarnings("ignore", module="openpyxl")
            return _visible_sheets(data, path)
    except (InputError, ImportError):
        raise
    except Exception as error:  # Damage surfaces as any error of zipfile, zlib, XML or openpyxl.
        raise InputError(
            f"{path}: this is not an .xlsx workbook, or it is damaged; save it again, or as CSV"
        ) from error


def _refuse_large_contents(data: bytes, path: Path) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED_BYTES:
            raise InputError(
                f"{path}: too large once unpacked; the limit is "
                f"{_MOST_UNPACKED_BYTES // 10**6} MB. Save the sheet as CSV"
            )


def _visible_sheets(data: bytes, path: Path) -> list[Sheet]:
    from openpyxl import load_workbook  # Slow to import, and most commands never need it.

    # openpyxl gives a cell's formula or its saved value, and never both.
    values = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    formulas = load_workbook(io.BytesIO(data), read_only=True)
    sheets: list[Sheet] = []
    cells, is_uncalculated = 0, _awaits_calculation(data)
    for sheet in values.worksheets:
        if sheet.sheet_state != "visible":
            continue
        where = f"{path}, sheet {quoted(sheet.title)}"
        rows: Rows = []
        pairs = zip(_stored_rows(sheet), _stored_rows(formulas[sheet.title]), strict=True)
        for number, (saved, typed) in enumerate(pairs, start=1):
            cells += len(saved) or 1
            if cells > _MOST_CELLS:
                raise InputError(
                    f"{where}, row {number}: too many cells, counting empty ones; "
                    f"the limit is {_MOST_CELLS:,}. Save the sheet as CSV"
                )
            if saved and (texts := _row_texts(saved, typed, where, is_uncalculated)):
                rows += ([] for _ in range(number - 1 - len(rows)))
                rows.append(texts)
        hidden, ranges = _hidden_rows_and_merged_ranges(sheet)
        sheets.append(Sheet(sheet.title, rows, hidden, _fill_down(rows, ranges, where)))
    return sheets


def _awaits_calculation(data: bytes) -> bool:
    """A library that writes formulas cannot work them out. It saves 0 for each, and this request.

    openpyxl reports the request even where a workbook does not make it.
    """
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = (archive.read(name) for name in archive.namelist() if name.endswith("workbook.xml"))
        return any(re.search(rb'fullCalcOnLoad="(1|true)"', part) for part in parts)


def _hidden_rows_and_merged_ranges(sheet: Any) -> tuple[set[int], list[str]]:
    """openpyxl gives these only by loading every cell that a sheet claims, which has no limit."""
    hidden, ranges, number = set(), [], 0
    with sheet._get_source() as source:  # noqa: SLF001 - nothing public leads to its XML
        for _, element in iterparse(source):
            if element.tag.endswith("}row"):
                number = int(float(element.get("r", number + 1)))
                if element.get("hidden") in ("1", "true"):
                    hidden.add(number)
                element.clear()
            elif element.tag.endswith("}mergeCell"):
                ranges.append(element.attrib["ref"])
    return hidden, ranges


def _fill_down(rows: Rows, ranges: list[str], where: str) -> list[tuple[int, int]]:
    """Give a merged cell's text to each row that it spans. Across columns it stays one cell."""
    from openpyxl.worksheet.cell_range import CellRange

    filled, cells = [], 0
    for span in map(CellRange, ranges):
        index, spanned = span.min_col - 1, rows[span.min_row - 1 : span.max_row]
        cells += len(spanned) * span.min_col
        if cells > _MOST_CELLS:
            raise InputError(f"{where}: too many merged cells. Save the sheet as CSV")
        if not spanned or index >= len(spanned[0]) or not spanned[0][index]:
            continue
        for number, row in enumerate(spanned[1:], start=span.min_row + 1):
            if row:
                row += [""] * (index + 1 - len(row))
                row[index] = spanned[0][index]
                filled.append((number, index))
    return filled


def _stored_rows(sheet: Any) -> Any:
    sheet.reset_dimensions()  # The size that a sheet claims is often far too large or too small.
    return sheet.rows


def _row_texts(
    saved: tuple[Any, ...], typed: tuple[Any, ...], where: str, is_uncalculated: bool
) -> list[str]:
    texts = []
    for cell, source in zip(saved, typed, strict=True):
        # A formula that came to "" has no value either, but is marked as text.
        has_no_value = cell.value is None and cell.data_type != "str"
        if source.data_type == "f" and (has_no_value or (is_uncalculated and cell.value == 0)):
            raise InputError(
                f"{where}, row {source.row}, column {source.column_letter}: this formula has no "
                "saved value; open the workbook in a spreadsheet program, recalculate and save it"
            )
        texts.append(_cell_text(cell.value))
    while texts and not texts[-1]:
        texts.pop()
    return texts


def _cell_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.15g}"  # The digits that a spreadsheet shows: 3, not 3.0000000000000004.
    if isinstance(value, datetime) and value.time() == time.min:
        return value.date().isoformat()
    return str(value).strip()
