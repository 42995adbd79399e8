"""A scenario that does not hold must fail, and say why."""

import pytest

import affray
from affray.testing import check_scenario, scripted
from support import SKIRMISH, SKIRMISH_FILE

DICE = {"Ansa": {"attack": 4, "damage": 3}, "Brand": {"attack": 3}}
HURT, MISSED = {"type": "skirmish.hurt"}, {"type": "skirmish.missed"}
SCENARIO = f"""
    rules = '{SKIRMISH}'
    proves = ["skirmish.wound"]
    combatants = [{{ name = "Ansa", side = "red" }}, {{ name = "Brand", side = "blue" }}]
    [[rounds]]
    Ansa = {{ attack = 4, damage = 3 }}
    Brand.attack = 3
    expect.Brand.health = 3
"""


def test_expectations_that_hold():
    expect = {
        "Brand": {"health": 3},
        "outcome": "unfinished",
        "events": [HURT | {"who": "Brand", "damage": 3}, MISSED],
        "absent": [{"type": "affray.fell"}],
        "offered": {"Ansa": {"turn": ["pray"], "target": "Brand"}},
        "barred": {"Ansa": {"target": "Ansa"}},
    }
    assert scripted(SKIRMISH, DICE | {"expect": expect}).rounds == 1


@pytest.mark.parametrize(
    ("expect", "message"),
    [
        ({"Brand": {"health": 4}}, "expected health to be 4, and it is 3"),
        ({"Brand": {"helth": 3}}, "did you mean 'health'"),
        ({"winner": "red"}, "expected 'red', and it is None"),
        ({"events": [HURT | {"damage": 2}]}, "those of its type have \\[{'damage': 3}\\]"),
        ({"events": [MISSED, HURT]}, "came too early"),
        ({"absent": [HURT]}, "there is: Brand takes 3"),
        ({"absent": [{"type": "skirmish.hrut"}]}, "did you mean 'skirmish.hurt'"),
        ({"absent": [{"type": ["skirmish.hurt"]}]}, "needs the type of an event"),
        ({"absent": [HURT | {"damge": 3}]}, "did you mean 'damage'"),
        ({"barred": {"Ansa": {"turn": "pray"}}}, "has 'pray'"),
        ({"offered": {"Ansa": {"dance": "yes"}}}, "was not asked 'dance'"),
    ],
)
def test_expectations_that_do_not(expect, message):
    with pytest.raises(AssertionError, match=message):
        scripted(SKIRMISH, DICE | {"expect": expect})


@pytest.mark.parametrize(
    ("ansa", "message"),
    [
        ({"attack": 7}, r"rounds\[1\].Ansa.attack: the roll is 1d6, and a d6 cannot show 7"),
        ({"attack": 1, "damage": 3}, "Ansa.damage: 3 was never used"),
        ({"atack": 1}, "did you mean 'attack'"),
        ({"turn": "flee"}, "'flee' is not a legal answer here; choose from strike, pray"),
    ],
)
def test_a_script_that_does_not_fit_the_rules_is_refused(ansa, message):
    with pytest.raises(affray.InputError, match=message):
        scripted(SKIRMISH, {"Ansa": ansa})


def test_a_scenario_cannot_claim_a_rule_that_it_never_reaches(write):
    with pytest.raises(AssertionError, match=r"skirmish\.pray never came into this fight"):
        check_scenario(write("a.toml", SCENARIO.replace(".wound", ".pray")))


def test_run_logs_a_scenario_but_takes_no_loose_plugin_from_it(cli, write):
    assert "a file cannot bring in a loose plugin" in cli("run", write("a.toml", SCENARIO)).err
    assert "Brand takes 3." in cli("run", "a.toml", "--rules", SKIRMISH, "--log", "log").out
    assert cli("verify", "log", "--plugin", SKIRMISH_FILE, "--json").json["given"] == 3


def test_run_warns_of_an_expectation_that_does_not_hold(cli, write):
    file = write("a.toml", SCENARIO.replace("health = 3", "health = 1"))
    assert "expected health to be 1, and it is 3" in cli("run", file, "--rules", SKIRMISH).err


def test_pytest_collects_scenario_files(pytester):
    pytester.makefile(
        ".scenario.toml", good=SCENARIO, bad=SCENARIO.replace("health = 3", "health = 1")
    )
    result = pytester.runpytest()
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["*bad.scenario.toml, line 7*expected health to be 1, and it is 3"])
