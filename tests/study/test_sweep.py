"""Which rows and options a sweep changes. Each point should be the comparison typed by hand."""

import pytest

import affray
from support import SKIRMISH

SEEDED = {"fights": 20, "seed": 1, "workers": 1}
KNIGHT = {"name": "Knight", "side": "party", "count": 3}


def orcs(count, name="Orc", side="foes"):
    return {"name": name, "side": side, "count": count}


def encounter(*rows):
    return {"combatants": [KNIGHT, *rows]}


def by_hand(*rows, rules=SKIRMISH):
    return affray.compare(encounter(*rows), rules, **SEEDED).results


@pytest.mark.parametrize("side", ["foes", "party", "others"])
def test_rows_that_share_a_name_are_varied_one_at_a_time(side):
    both = encounter(orcs(2), orcs(2, "orc", side))
    with pytest.raises(affray.InputError, match=r"2 rows .* Orc#1\.count, orc#2\.count"):
        affray.sweep(both, "orc.count=1,3", SKIRMISH, **SEEDED)
    found = affray.sweep(both, "orc#2.count=1,3", SKIRMISH, **SEEDED)
    assert found.points[1].results == by_hand(orcs(2), orcs(3, "orc", side))


@pytest.mark.parametrize(
    ("names", "typed"),
    [
        (["Orc", "Orc", "Orc 1"], "orc 1"),
        (["Orc 2", "Orc", "Orc"], "orc#2"),
        (["Orc #1", "Orc", "Orc"], "orc#3"),
        (["Orc", "Orc", "St. Orc"], "st orc"),
        (["???", "Orc", "!!!"], "!!!"),
    ],
)
def test_every_row_has_a_name_of_its_own(names, typed):
    rows = [orcs(1, name) for name in names]
    found = affray.sweep(encounter(*rows), f"{typed}.count=1,2", SKIRMISH, **SEEDED)
    assert found.points[1].results == by_hand(*rows[:2], orcs(2, names[2]))


@pytest.mark.parametrize("rules", ["d3", "d3+crits(who=chief)"])
def test_a_count_of_0_leaves_out_the_row_and_any_rule_that_is_only_for_it(rules):
    found = affray.sweep(encounter(orcs(2), orcs(1, "Chief")), "chief.count=0,1", rules, **SEEDED)
    assert found.points[0].results == by_hand(orcs(2), rules="d3")
    assert found.points[1].results == by_hand(orcs(2), orcs(1, "Chief"), rules=rules)


def test_a_side_that_is_alone_wins_unhurt():
    found = affray.sweep(encounter(orcs(2)), "orc.count=0,2", "d3", **SEEDED)
    (alone,) = found.points[0].results
    assert (alone.wins, alone.length.mean) == ({"party": 20, "foes": 0}, 0)
    assert (list(alone.losses), alone.losses["party"].health_left.estimate) == (["party"], 1)
    assert found.points[1].results == by_hand(orcs(2), rules="d3")
    assert any("With orc.count=0, nobody has a foe" in each for each in found.warnings)


def test_two_sides_fight_on_without_a_third():
    three = encounter(orcs(2), orcs(1, "Wolf", "wild"))
    found = affray.sweep(three, "wolf.count=0,1", SKIRMISH, side="wild", **SEEDED)
    assert found.points[0].results[0].wins == by_hand(orcs(2))[0].wins | {"wild": 0}


@pytest.mark.parametrize("measure", ["wins", "losses", "health", "length"])
@pytest.mark.parametrize("second", [[], ["--vary", "orc.count=0,1"]])
def test_every_report_can_show_an_empty_side(cli, measure, second):
    arguments = ["knight vs orc", "--vary", "knight.count=0,1", "--measure", measure, "--fights", 2]
    arguments += ["--rules", "d3", "--rules", "d3+crits", "--workers", 1]
    ran = cli("sweep", *arguments, *second, "--html", "out.html", "--csv", "out.csv")
    assert ran.status == 0 and "nobody has a foe" in ran.out


def test_an_option_of_traits_is_varied_where_it_joined_by_itself():
    match, vary = "2 knights vs 3 ghouls", "traits.paralysis_rounds=1,10"
    found = affray.sweep(match, vary, "d3", **SEEDED)
    brief = affray.compare(match, "d3+traits(paralysis_rounds=1)", **SEEDED)
    assert found.points[0].results == brief.results
    assert found.points[0].results[0].length != found.points[1].results[0].length
    with pytest.raises(affray.InputError, match="did you mean 'deadly'"):
        affray.sweep(match, "traits.dedly=no,yes", "d3", **SEEDED)
