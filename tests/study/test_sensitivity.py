"""Trying the other readings of each ruling."""

import sys

import pytest

import affray
from affray.study.sensitivity import clear_of_chance
from support import RULESETS, SKIRMISH, duel

SEEDED = {"seed": 1, "workers": 1}
RULINGS = """
    doomed = rules.option("doomed", "blue", "Who falls at once.", readings=["red"])
    loud = rules.option("loud", 1, "How loud.", readings=[2, 3])
    late = rules.option("late", True, "What happens in round 9.", readings=[False])

    @rules.phase()
    def fate(fight):
        fight.option(loud)
        if fight.round == 9:
            fight.option(late)
        fight.emit(Fell(fight.members(fight.option(doomed))[0].id))
"""
TOUGH = duel({"skirmish": {"health": 99}}, {"skirmish": {"health": 99}})


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.slow
def test_each_row_is_what_compare_gives_and_idle_rulings_change_nothing(rules):
    study = affray.sensitivity("bridge", rules, fights=6, **SEEDED)
    specs = [rules, *(row.rules for row in study.rows)]
    _, *results = affray.compare("bridge", specs, fights=6, **SEEDED).results
    assert [row.difference for row in study.rows] == [each.difference["party"] for each in results]
    assert any(row.came_up < 6 for row in study.rows) and study.idle
    idle = [
        f"{rules}({option.id.partition('.')[2]}={reading})"
        for option in affray.outline(rules).options
        for reading in option.readings
        if option.id in study.idle
    ]
    baseline, *others = affray.compare("bridge", [rules, *idle], fights=6, **SEEDED).results
    assert all(each.actions == baseline.actions and not each.flipped for each in others)


def test_a_house_rules_ruling_that_turns_the_fight_heads_the_report(house_rule):
    spec = f"{SKIRMISH}+{house_rule('fate', RULINGS)}"
    study = affray.sensitivity(TOUGH, spec, fights=30, **SEEDED)
    assert [
        (row.ruling, row.reading, row.difference.estimate, row.clear) for row in study.rows
    ] == [
        ("fate.doomed", "red", -1, True),
        ("fate.loud", "2", 0, False),
        ("fate.loud", "3", 0, False),
    ]
    assert (study.favoured, study.rows[0].favoured, study.idle) == ("red", "blue", ("fate.late",))
    assert "With 'doomed: red (not blue)', the odds favour blue." in study.report().headline
    theirs = affray.sensitivity(TOUGH, spec, side="blue", fights=30, seed=1, workers=2)
    assert (theirs.side, theirs.rows[0].difference.estimate) == ("blue", 1)


def test_the_default_is_another_reading_once_the_spec_has_changed_it(house_rule):
    spec = f"{SKIRMISH}+{house_rule('fate', RULINGS)}(loud=3)"
    rows = affray.sensitivity(TOUGH, spec, fights=2, **SEEDED).rows
    assert [row.reading for row in rows if row.ruling == "fate.loud"] == ["1", "2"]


@pytest.mark.slow
def test_the_rulings_of_traits_are_tried_though_the_spec_does_not_name_them():
    encounter = duel({"hd": 3, "attacks": "bite (1)", "traits": ["poison"]}, {"hp": 30})
    study = affray.sensitivity(encounter, "d3", fights=5, **SEEDED)
    assert "d3+traits(deadly=no)" in [row.rules for row in study.rows]


def test_the_command_says_when_no_ruling_came_up(cli):
    ran = cli("sensitivity", "duel", "--rules", SKIRMISH, "--fights", 3, "--html", "page.html")
    assert ran.status == 0 and "No ruling came up" in ran.out
    data = cli("sensitivity", "duel", "--fights", 2, "--json").json
    assert {"rules", "difference", "clear"} <= data["rows"][0].keys() and data["side"]


def test_it_takes_six_flips_to_none_to_be_clear():
    # By chance, all go one way in 1 run of 8, of 16 and of 32.
    assert [clear_of_chance({1: (flips, 0)}) for flips in (4, 5, 6)] == [set(), set(), {1}]


def test_holms_correction_asks_more_of_a_row_among_many():
    # 9 fights against 1 is p = 22 / 1024 = 0.021, which passes 0.05 / 2 but not 0.05 / 3.
    borderline, nothing, plain = (9, 1), (5, 5), (40, 0)
    assert clear_of_chance({1: borderline, 2: nothing}) == {1}
    assert clear_of_chance({1: borderline, 2: nothing, 3: (0, 0)}) == set()
    assert clear_of_chance({1: borderline, 2: nothing, 3: plain}) == {1, 3}


def test_long_fights_get_fewer_by_default_and_the_study_is_still_whole(house_rule, monkeypatch):
    monkeypatch.setattr(sys.modules["affray.study.sensitivity"], "_COMBATANT_ROUNDS", 2_400)
    rule = house_rule("fate", RULINGS)
    # Two combatants fight one round, as given and under three of the four other readings.
    found = affray.sensitivity(TOUGH, f"{SKIRMISH}+{rule}", **SEEDED)
    assert (found.baseline.fights, found.partial) == (2_400 / 8, False)
