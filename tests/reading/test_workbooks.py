"""A workbook reads as the texts that its cells show, or gives a clear error."""

import zipfile
from datetime import date

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from affray import InputError, load_encounter
from affray.encounter.model import lineup_of
from affray.reading.workbooks import read_sheets

SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture
def save(tmp_path):
    """Save a workbook. `changes` to its first sheet's XML make what openpyxl would not write."""

    def save(book, *changes):
        path = tmp_path / "f.xlsx"
        book.save(path)
        with zipfile.ZipFile(path) as archive:
            parts = {name: archive.read(name).decode() for name in archive.namelist()}
        for old, new in changes:
            assert old in parts[SHEET]
            parts[SHEET] = parts[SHEET].replace(old, new)
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in parts.items():
                archive.writestr(name, content)
        return path

    return save


def texts_of(path):
    return [(sheet.title, sheet.rows) for sheet in read_sheets(path)]


def book_of(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


def test_visible_sheets_keep_their_names_rows_and_columns(save):
    book = book_of([], [None, " Zoë ", 12, 0.5, True, False, date(2026, 2, 8), ""], [], ["Orc"])
    book.create_sheet("Secret").sheet_state = "hidden"
    book.create_sheet("Trolls").append(["Troll"])
    assert texts_of(save(book, ("<v>12</v>", "<v>12.0</v>"))) == [
        ("Sheet", [[], ["", "Zoë", "12", "0.5", "yes", "no", "2026-02-08"], [], ["Orc"]]),
        ("Trolls", [["Troll"]]),
    ]


def test_a_formula_gives_its_saved_value_even_an_empty_one(save):
    path = save(
        book_of(["=T(1)", "=0.1*3*10"]),
        ('<c r="A1"', '<c r="A1" t="str"'),
        ("10</f>", "10</f><v>3.0000000000000004</v>"),
    )
    assert texts_of(path) == [("Sheet", [["", "3"]])]


def test_a_formula_with_no_saved_value_is_refused(save):
    with pytest.raises(InputError, match="sheet 'Sheet', row 2, column B: this formula has no"):
        texts_of(save(book_of(["name", "hp"], ["Orc", "=2*4"])))


@pytest.mark.parametrize("claimed", ["A1:A1", "A1:XFD1048576"])
def test_neither_a_claimed_size_nor_a_distant_format_counts(save, claimed):
    book = book_of(["name", "hp"], ["Orc", 4])
    book.active["A1048576"].font = Font(bold=True)
    path = save(book, ("A1:B1048576", claimed))
    assert texts_of(path) == [("Sheet", [["name", "hp"], ["Orc", "4"]])]


def test_the_limit_on_cells(save):
    book = Workbook()
    for row in range(1, 400):
        book.active[f"XFD{row}"] = 1
    with pytest.raises(InputError, match=r"too many cells.*the limit is 5,000,000"):
        texts_of(save(book))


def test_the_limit_on_unpacked_size(save):
    with pytest.raises(InputError, match="too large once unpacked; the limit is 20 MB"):
        texts_of(save(book_of([1]), ("</sheetData>", " " * 20_000_000 + "</sheetData>")))


def test_damaged_and_old_workbooks_are_refused(save):
    path = save(book_of([1]), ("</sheetData>", ""))
    damaged = path.read_bytes()
    for data, message in [
        (damaged, "it is damaged"),
        (damaged[:500], "it is damaged"),
        (b"name,side\n", "not an .xlsx workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "an old .xls workbook"),
    ]:
        path.write_bytes(data)
        with pytest.raises(InputError, match=message):
            texts_of(path)


ROSTER = [
    ["name", "side", "count", "ac", "damage"],
    ["Hilde", "party", 1, 2, "1d8"],
    ["Orc", "monsters", 4, 3, "1d10"],
    ["Goblin", "monsters", 2, 6, "1d6"],
]


def test_a_merged_cell_serves_every_row_that_it_spans(save):
    book = book_of(["The ford"], *ROSTER)
    for cells in ("A1:E1", "B4:B5", "C4:C5", "E4:E9"):
        book.active.merge_cells(cells)
    [(_, rows)] = texts_of(save(book))
    assert (rows[0], rows[4:]) == (["The ford"], [["Goblin", "monsters", "4", "6", "1d10"]])


def test_a_name_merged_over_two_rows_is_refused(save):
    book = book_of(*ROSTER)
    book.active.merge_cells("A3:A4")
    with pytest.raises(InputError, match="row 4, column A: the name is merged"):
        load_encounter(save(book))


def test_a_hidden_row_is_left_out_with_a_word(save):
    book = book_of(*ROSTER)
    book.active.row_dimensions[3].hidden = True
    lineup = lineup_of(load_encounter(save(book)))
    assert [entry.name for entry in lineup.entries] == ["Hilde", "Goblin"]
    assert lineup.unused[0].endswith("left out as hidden: row 3")


def test_a_formulas_zero_counts_only_if_it_was_calculated(save):
    book, zero = book_of(["=10-4"]), ("4</f>", "4</f><v>0</v>")
    with pytest.raises(InputError, match="row 1, column A: this formula has no saved value"):
        texts_of(save(book, zero))
    book.calculation.fullCalcOnLoad = None
    assert texts_of(save(book, zero)) == [("Sheet", [["0"]])]
