"""A crit table gives the same fight however it was saved."""

import pytest

from affray import InputError, PluginError, Rolled
from affray.testing import scripted

CLEAN = "roll,effect,multiplier,extra\n1-6,a nick,1,1d4\n7-20,a gash,3,\n"
SAVED_AS = {
    "clean.csv": CLEAN,
    "excel.csv": ("Crits;;;\n\n" + CLEAN.replace(",", ";").replace("-", "\u2013")).encode("cp1252"),
    "tops.csv": "Up To\tResult\tTimes\tExtra\n20.0\ta gash\t+3\t\n6\ta nick\t1\t1-4\n".encode(
        "utf-16"
    ),
    "rows.toml": 'rows = [{roll = "1 to 6", effect = "a nick", extra = "d4"},'
    '{roll = 20, effect = "a gash", multiplier = 3}]',
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_the_same_rows_either_side_of_their_boundary(write, name):
    rolls = {
        "Ansa": {"attack": 20, "damage": 2, "crit": 6, "crit_damage": 3},
        "Brand": {"attack": 20, "damage": 2, "crit": 7},
    }
    fight = scripted(f"d3+crits(table={write(name, SAVED_AS[name])})", rolls)
    assert (fight["Brand"].hp, fight["Ansa"].hp) == (18 - (2 + 3), 18 - 2 * 3)


def test_a_range_that_a_spreadsheet_ate_is_refused_with_its_place(write):
    write("eaten.csv", CLEAN.replace("1-6", "06-Jan"))
    with pytest.raises(
        InputError, match=r"eaten.csv, row 2, column A \(roll\): '06-Jan' .* a date"
    ):
        scripted("d3+crits(table=eaten.csv)")


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ("6-20", "another row also has a roll of 6"),
        ("6", "another row also has a roll of 6"),
        ("8-20", "no row has a roll of 7"),
    ],
)
def test_each_roll_must_lead_to_one_row(write, second, cause):
    write("slip.csv", CLEAN.replace("7-20", second))
    with pytest.raises(InputError, match=f"slip.csv, row 3: {cause}"):
        scripted("d3+crits(table=slip.csv)")


@pytest.mark.parametrize("by", ["rol", "effect"])
def test_rows_are_sorted_only_by_a_range(house_rule, by):
    body = f"from affray_house.crits import Crit\nrules.rows_option('table', Crit, by={by!r})"
    with pytest.raises(PluginError, match=f"by='{by}' must name a field of Crit"):
        scripted(f"d3+{house_rule('slip', body)}")


def crit_roll(write, rows):
    table = write("table.csv", "roll,effect\n" + "".join(f"{row},ouch\n" for row in rows))
    fight = scripted(f"d3+crits(table={table})", {"Ansa": {"attack": 20}, "Brand": {"attack": 1}})
    return next(each.dice for each in fight.of(Rolled) if each.purpose == "crit")


@pytest.mark.parametrize(
    ("rows", "dice"),
    [
        (["2-6", "7-11", "12"], "2d6"),
        (["2", "3-11", "12"], "2d6"),
        (["3-10", "11-18"], "3d6"),
        (["1-6", "7-12"], "1d12"),
        (["2", "8", "12"], "1d12"),
        (["01-95", "96\u201300"], "1d100"),
        (["1-99", "00"], "1d100"),
    ],
)
def test_a_table_is_rolled_on_the_dice_that_it_fits(write, rows, dice):
    assert crit_roll(write, rows) == dice


def test_a_table_that_fits_no_dice_is_refused(write):
    with pytest.raises(InputError, match="row 2: no dice give 3 to 13"):
        crit_roll(write, ["3-8", "9-13"])
