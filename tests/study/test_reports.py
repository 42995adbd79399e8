"""What each study says, read from its document."""

import re
import shlex

import pytest

import affray
from affray.report.document import Actions, Chart, Notes
from affray.rulebook.plugins.spec import split_label
from affray.study.intervals import Difference, Interval
from affray.study.reporting.figures import change, percent, rise_or_fall, share

QUICKLY = {"seed": 1, "workers": 1}
SHIELDS = "d3+splintered-shields"


def actions_in(report, kind):
    found = [
        each for block in report.blocks if isinstance(block, Actions) for each in block.actions
    ]
    charts = [block for block in report.blocks if isinstance(block, Chart)]
    found += [each for chart in charts for series in chart.series for each in series.actions]
    return [each for each in found if each and each.kind == kind]


def lines_of(report, title):
    return [
        line
        for block in report.blocks
        if isinstance(block, Notes) and block.title == title
        for line in block.lines
    ]


@pytest.fixture(scope="module")
def shields():
    return affray.compare("bridge", ["d3", f"Shields={SHIELDS}"], fights=50, **QUICKLY)


@pytest.mark.parametrize(
    ("value", "text"),
    [(0, "0%"), (0.001, "<1%"), (0.005, "<1%"), (0.634, "63%"), (0.995, ">99%"), (1, "100%")],
)
def test_only_never_and_always_are_written_as_none_and_all(value, text):
    assert percent(value) == text


def test_tenths_are_shown_only_where_they_are_known():
    assert share(Interval(0.634, 0.60, 0.66)).text == "63%"
    assert share(Interval(0.634, 0.63, 0.638)).text == "63.4%"
    assert change(Interval(-0.002, -0.05, 0.05)).text == "0"


def test_a_clear_change_has_no_end_at_zero():
    assert rise_or_fall(Difference(-0.05, -0.08, -0.02, True)) == "falls by 5 points (2 to 8)"
    assert rise_or_fall(Difference(0.03, 0.003, 0.06, True)) == "rises by 3.0 points (0.3 to 6.0)"


def test_a_sure_win_still_leads_with_the_chance_of_losing_someone():
    found = affray.compare("6 orcs vs ogre", "d3", fights=50, **QUICKLY)
    (result,) = found.results
    orcs = next(iter(result.wins))
    lost_someone = 50 - result.losses[orcs].counts.get(0, 0)
    wins, losses = found.report().headline
    assert f"the odds favour {orcs} ({2 * result.wins[orcs]}%)" in wins
    assert lost_someone > 10 and f"losing someone is {2 * lost_someone}% for {orcs}" in losses


@pytest.mark.parametrize(
    "study", [["compare", "bridge", "--fights", 20, "--seed", 1], ["sheet", "bridge"]], ids=str
)
def test_the_short_report_of_three_systems_fits_a_screen(cli, study):
    study = [*study, "--rules", "d3", "--rules", "melee-phase", "--rules", "versus"]
    short, long = cli(*study).out, cli(*study, "--details").out
    assert len(short.splitlines()) <= 40 < len(long.splitlines())


def test_a_comparison_has_no_rule_ids_and_no_list_of_what_was_not_used(cli):
    said = cli("compare", "troll vs knight", "--fights", 5, "--seed", 1, "--details").out
    assert "never" not in said
    assert not re.search(r"\b(traits|d3|versus|melee-phase)\.[a-z]", said)


@pytest.mark.parametrize(
    ("typed", "label", "spec"),
    [
        ("d3", "", "d3"),
        ("d3(fast_weapon=off)+crits(side=party)", "", "d3(fast_weapon=off)+crits(side=party)"),
        (" Slow = d3(fast_weapon=off)", "Slow", "d3(fast_weapon=off)"),
        ("Bob's B/X (new) +1=d3+crits", "Bob's B/X (new) +1", "d3+crits"),
        ("d3+./a=b.py", "", "d3+./a=b.py"),
        ('d3+"a=b.py"', "", 'd3+"a=b.py"'),
        (r"d3+C:\a=b.py", "", r"d3+C:\a=b.py"),
        ("Mine=d3+./a=b.py", "Mine", "d3+./a=b.py"),
    ],
)
def test_a_label_ends_at_the_first_equals_sign_outside_brackets_and_paths(typed, label, spec):
    assert split_label(typed) == (label, spec)


@pytest.mark.parametrize(
    ("rules", "complaint"),
    [
        (["A=d3", "A=versus"], "two rule specs are called 'A'"),
        (["d3", "d3=versus"], "two rule specs are called 'd3'"),
        (["A=d3", "B=d3"], "has two labels"),
        (["x" * 101 + "=d3"], "over 100 characters"),
    ],
)
def test_labels_that_would_mislead_are_refused(rules, complaint):
    with pytest.raises(affray.InputError, match=complaint):
        affray.compare("bridge", rules, fights=1, **QUICKLY)


def test_a_label_is_shown_and_the_spec_is_used(shields):
    report = shields.report()
    assert "Shields: party" in report.blocks[0].labels
    assert [row[0] for row in report.rows.rows] == ["d3", "d3", SHIELDS, SHIELDS]
    assert shields.to_json()["results"][1]["rules"] == SHIELDS
    assert [each.arguments for each in actions_in(report, "tune")] == [{"rules": SHIELDS}]


def test_a_fight_to_watch_ends_as_its_action_says(shields):
    offer = next(each for each in actions_in(shields.report(), "watch") if each.command)
    story = affray.run("bridge", **offer.arguments)
    assert offer.label.endswith(f"under Shields is a win for {story.winner}")
    assert SHIELDS in shlex.split(offer.command) and "Shields" not in offer.command


def test_every_study_takes_a_label():
    story = affray.run("duel", seed=1)
    studies = [
        affray.sweep("duel", "d3.fast_weapon=printed,off", "Mine=d3", fights=2, **QUICKLY),
        affray.sensitivity("duel", "Mine=d3", fights=2, **QUICKLY),
        affray.sheet("duel", "Mine=d3"),
        affray.odds(story, "Mine=d3", round=1, fights=2),
    ]
    for report in (study.report() for study in studies):
        assert "Mine" in " ".join([report.basis, *report.headline])


def test_each_point_of_a_sweep_can_be_compared_and_a_partial_one_has_gaps():
    sweep = affray.sweep("bridge", ["orc.count=1,2", "distance=5,30"], "d3", fights=2, **QUICKLY)
    heat_map = sweep.replace(points=sweep.points[:3], partial=True).report().blocks[0]
    first, second = heat_map.series
    assert (heat_map.labels, second.name) == (("5", "30"), "orc.count = 2")
    assert first.actions[1].arguments == {"orc.count": 1, "distance": 30}
    assert (second.figures[1], second.actions[1]) == (None, None)


def test_a_reading_that_matters_is_explained_and_can_be_tried():
    study = affray.sensitivity("bridge", "versus", fights=2, **QUICKLY)
    spec = "versus(wagers_spent=losers)"
    report = study.replace(
        rows=tuple(row.replace(clear=row.rules == spec) for row in study.rows)
    ).report()
    assert report.blocks[0].labels == ("wagers spent: losers (not all)",)
    (meaning,) = lines_of(report, "What these rulings decide")
    assert meaning.startswith("Wagers spent: Whose wagers a showdown uses up")
    offer = actions_in(report, "try_reading")[0]
    assert offer.arguments == {"baseline": "versus", "rules": spec}
    assert shlex.split(offer.command)[1:] == [
        "compare",
        "bridge",
        "--rules",
        "versus",
        "--rules",
        spec,
    ]


def test_armour_is_said_to_be_ignored_only_where_no_armour_class_counts_it():
    def ignored(**figures):
        hilde = {"name": "Hilde", "side": "party", "armor": "chain", "shield": True, **figures}
        encounter = {"combatants": [hilde, {"creature": "orc", "side": "orcs"}]}
        report = affray.compare(encounter, fights=1, **QUICKLY).report()
        return [
            line
            for line in lines_of(report, "Worth knowing")
            if re.search("ignores.*(armor|shield)", line)
        ]

    assert [line.split()[0] for line in ignored(ac=3)] == ["versus"]
    assert "armor" in ignored()[-1]


@pytest.mark.parametrize(("rules", "is_ignored"), [("d3", True), ("d3+morale", False)])
def test_morale_is_not_said_to_be_ignored_where_its_house_rule_plays_it(rules, is_ignored):
    report = affray.compare("orc vs knight", rules, fights=1, **QUICKLY).report()
    assert ("d3 ignores morale here." in lines_of(report, "Worth knowing")) == is_ignored
