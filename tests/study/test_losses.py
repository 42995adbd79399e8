"""What fights cost, what a sweep says of it, and the warnings beside the figures."""

import json
import re
from collections import Counter
from random import Random
from statistics import fmean

import pytest

import affray
from affray.study.intervals import mean_of
from support import FIXTURES, SKIRMISH, duel

SEEDED = {"seed": 1, "workers": 1}
PAIRS = duel({"count": 2, "weapon": "mace"}, {"count": 2, "weapon": "mace"})


def toll(story, side):
    """How many fell, and the mean share of hit points left."""
    members = [each for each in story.board.combatants if each.side == side]
    fell = sum(not each.standing and not each.fled for each in members)
    return fell, fmean(max(each.hp, 0) / each.max_hp for each in members)


def test_losses_are_those_of_the_fights_run_one_by_one():
    specs = ["d3", "d3+crits(side=blue, lowest=12)"]
    old, new = affray.compare(PAIRS, specs, fights=40, **SEEDED).results
    was, now = (
        [toll(affray.run(PAIRS, spec, seed=1, fight=n), "red") for n in range(40)] for spec in specs
    )
    for result, tolls in ((old, was), (new, now)):
        losses = result.losses["red"]
        assert losses.counts == Counter(fell for fell, _ in tolls)
        assert losses.any.estimate == fmean(fell > 0 for fell, _ in tolls)
        assert losses.health_left.estimate == pytest.approx(fmean(h for _, h in tolls), abs=1e-3)
    before, after = old.losses["red"], new.losses["red"]
    assert before.any_difference is None and after.health_difference.estimate < 0
    assert (after.any_difference.estimate, after.health_difference.estimate) == pytest.approx(
        (
            after.any.estimate - before.any.estimate,
            after.health_left.estimate - before.health_left.estimate,
        )
    )


def test_those_who_fled_did_not_fall():
    encounter = duel({"skill": "master", "weapon": "mace"}, {"count": 6, "hp": 1})
    (result,) = affray.compare(encounter, "d3+morale(nerve=0)", fights=20, **SEEDED).results
    assert result.wins["red"] > 0 and max(result.losses["blue"].counts) < 6


def test_a_rule_set_without_health_still_counts_its_fallen(cli):
    (result,) = affray.compare(duel(), SKIRMISH, fights=20, **SEEDED).results
    assert result.losses["red"].any == result.fallen["ansa"]
    assert result.losses["red"].health_left is None
    assert (
        "not known" in cli("compare", "duel", "--rules", SKIRMISH, "--fights", 2, "--details").out
    )


@pytest.mark.parametrize("values", [(0, 1), (0,) * 30 + (1,), (0, 0, 0.25, 0.5, 1)])
def test_the_interval_of_a_mean_holds_the_truth(values):
    dice = Random(1)
    found = [mean_of(Counter(dice.choices(values, k=40)), 0, 1) for _ in range(1000)]
    assert all(each.low <= each.estimate <= each.high for each in found)
    assert fmean(each.low <= fmean(values) <= each.high for each in found) > 0.93


def test_a_question_that_only_gets_its_default_is_a_warning(house_rule):
    spec = f'd3+"{FIXTURES / "cases" / "stance.py"}"'
    (warning,) = affray.compare(PAIRS, spec, fights=5, **SEEDED).warnings
    assert "the same choice about 'press' (stance), because no tactic decides it" in warning
    assert "tune" in warning
    keen = house_rule("keen", "rules.tactic('standard', 'press')(lambda view, question: True)")
    assert affray.compare(PAIRS, f"{spec}+{keen}", fights=5, **SEEDED).warnings == ()


def test_an_action_that_no_tactic_takes_is_a_warning(house_rule):
    rule = house_rule("shout", "@rules.action(TURN)\ndef taunt(fight, act): pass")
    (warning,) = affray.compare(PAIRS, f"d3+{rule}", fights=5, **SEEDED).warnings
    assert "No fighter ever chose 'taunt' (shout)" in warning


def test_a_pass_is_not_among_the_actions_used():
    found = affray.compare(PAIRS, "d3", fights=5, **SEEDED)
    (uses,) = [block for block in found.report().blocks if block.title == "Uses in a fight"]
    assert found.results[0].actions["d3.nothing"] > 0
    assert "attack" in uses.lines[0] and "nothing" not in uses.lines[0]


def test_a_sweep_finds_how_many_foes_probably_cost_a_life(cli):
    arguments = ["sweep", "knight vs orc", "--rules", "d3", "--vary", "orc.count=1..13:4"]
    arguments += ["--measure", "losses", "--fights", 30, "--seed", 1]
    data = cli(*arguments, "--json").json
    chances = {
        point["values"]["orc.count"]: point["results"][0]["losses"][data["side"]]["any"]["estimate"]
        for point in data["points"]
    }
    safe = max(count for count, chance in chances.items() if chance < 0.5)
    assert safe < data["break_even"][0]["crossing"] <= safe + 4
    assert "is as likely as not to lose someone at about orc.count" in cli(*arguments).out


@pytest.mark.parametrize("measure", ["wins", "losses", "health", "length"])
@pytest.mark.parametrize("vary", [["distance=5,30"], ["ansa.armor=none,plate", "distance=5,30"]])
def test_every_measure_has_its_report_and_its_page(cli, tmp_path, measure, vary):
    names = {
        "wins": "winning for blue",
        "losses": "someone for blue",
        "health": "left to blue",
        "length": "Length of",
    }
    (tmp_path / "pairs.json").write_text(json.dumps(PAIRS))
    arguments = [word for axis in vary for word in ("--vary", axis)]
    arguments += ["--measure", measure, "--side", "BLUE", "--fights", 3, "--html", "page.html"]
    ran = cli("sweep", tmp_path / "pairs.json", "--rules", "d3", *arguments)
    assert names[measure] in ran.out and names[measure] in (tmp_path / "page.html").read_text()


def test_words_are_ranked_and_an_ignored_field_is_named(cli):
    arguments = ["sweep", "bridge", "--vary", "party.armor=none,plate", "--seed", 1, "--fights", 20]
    arguments += ["--rules", "d3", "--rules", "versus"]
    said = cli(*arguments).out
    assert (
        "Under d3, the chance of winning for party is highest with party.armor=plate" in said
        and "even match" not in said
    )
    assert "versus ignores party.armor" in said and "d3 ignores" not in said
    assert cli(*arguments, "--json").json["break_even"] == []


def test_a_curve_and_its_headline_leave_out_the_same_unfinished_fights(cli, write):
    encounter = 'combatants = [{name="A", side="a", weapon="mace"}, {name="B", side="b", hp=6}]'
    arguments = ["sweep", write("short.toml", encounter), "--rules", "d3", "--seed", 1]
    arguments += ["--vary", "max_rounds=1,2", "--fights", 50]
    result = cli(*arguments, "--json").json["points"][0]["results"][0]
    share = result["wins"]["a"] / (50 - result["unfinished"])
    said = cli(*arguments, "--details").out
    assert result["unfinished"] > 25 and "a is ahead at every" in said
    assert f"{share:.0%}" in said and f"{result['unfinished'] / 50:.0%} unfinished" in said
    assert "of the fights never finished (with max_rounds=1)" in said


def test_a_change_in_losses_cannot_be_read_as_one_in_defeats(cli, write):
    arguments = ["compare", write("pairs.json", json.dumps(PAIRS)), "--fights", 80, "--seed", 1]
    said = cli(*arguments, "--rules", "d3", "--rules", "d3+morale(nerve=0)").out
    assert re.search("for red: .*the chance of losing someone falls", said)


def test_an_unknown_side_is_refused_with_the_real_ones(cli):
    ran = cli("sweep", "bridge", "--vary", "distance=5,10", "--side", "orks")
    assert ran.status == 2 and "orcs" in ran.err


def test_a_comparison_speaks_of_the_side_that_is_named(cli):
    arguments = ["compare", "bridge", "--rules", "d3", "--rules", "versus", "--fights", 5]
    said = cli(*arguments, "--seed", 1, "--side", "orcs").out
    assert "versus, for orcs:" in said and "versus, for party:" not in said
