"""The sheets of an `.xlsx` workbook, as rows of the texts that a CSV file would hold."""

import io
import warnings
import zipfile
from datetime import datetime, time
from pathlib import Path
from typing import Any

from affray.core.errors import InputError
from affray.core.names import quoted
from affray.reading.text import OLD_WORKBOOK, read_bytes

_MOST_UNPACKED_BYTES = 20_000_000
_MOST_CELLS = 5_000_000

Rows = list[list[str]]


def read_sheets(path: Path) -> list[tuple[str, Rows]]:
    """Each visible sheet by its name. Row N is item N-1, and empty ends are cut off."""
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


def _visible_sheets(data: bytes, path: Path) -> list[tuple[str, Rows]]:
    from openpyxl import load_workbook  # Slow to import, and most commands never need it.

    # openpyxl gives a cell's formula or its saved value, and never both.
    values = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    formulas = load_workbook(io.BytesIO(data), read_only=True)
    sheets: list[tuple[str, Rows]] = []
    cells = 0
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
            if saved and (texts := _row_texts(saved, typed, where)):
                rows += ([] for _ in range(number - 1 - len(rows)))
                rows.append(texts)
        sheets.append((sheet.title, rows))
    return sheets


def _stored_rows(sheet: Any) -> Any:
    sheet.reset_dimensions()  # The size that a sheet claims is often far too large or too small.
    return sheet.rows


def _row_texts(saved: tuple[Any, ...], typed: tuple[Any, ...], where: str) -> list[str]:
    texts = []
    for cell, source in zip(saved, typed, strict=True):
        # A formula that came to "" has no value either, but is marked as text.
        if source.data_type == "f" and cell.value is None and cell.data_type != "str":
            raise InputError(
                f"{where}, row {source.row}, column {source.column_letter}: this formula has no "
                "saved value; open the workbook in a spreadsheet program and save it again"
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
