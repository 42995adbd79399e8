"""Ties between a line and its dice under strangers' rules, and what a roll's prompt says."""

import json

import pytest

import affray
import affray_d3 as d3
from affray import Rolled
from affray.core.recording.references import rests_on
from affray.report.explanations import explanation_of
from support import FIXTURES, SKIRMISH, duel

HEAD = """
from affray import *
from affray_d3 import *
@hookimpl
def affray_register_rules(rules):
"""


@pytest.fixture
def d3_with(tmp_path):
    def spec(body):
        (tmp_path / "own.py").write_text(HEAD + body)
        return f'd3+"{tmp_path / "own.py"}"'

    return spec


def tied(story, event):
    return [each for each in story.events if each.seq in rests_on(event)]


def test_a_rule_set_that_explains_nothing_still_has_its_choice_and_dice_tied():
    story = affray.run(duel(), SKIRMISH, seed=1)
    hurts = [each for each in story.events if each.type == "skirmish.hurt"]
    for hurt in hurts:
        choice, roll = tied(story, hurt)
        assert (choice.answer, roll.purpose, roll.total) == ("strike", "damage", hurt.damage.total)
        assert choice.who == roll.who != hurt.who
    assert hurts


def test_a_roll_with_advantage_shows_both_dice_and_does_not_pretend_that_they_add_up(d3_with):
    spec = d3_with("""
    @rules.wrap(roll_attack)
    def advantage(fight, attack, proceed):
        return max(proceed(fight, attack), proceed(fight, attack))
""")
    story = affray.run("duel", spec, seed=1)
    attack = story.of(d3.Attacked)[0]
    dice = [each.total for each in tied(story, attack) if isinstance(each, Rolled)]
    roll = attack.explained_by.numbers[0]
    assert (len(dice), roll.total) == (2, max(dice))
    assert (roll.terms[-1].operation, roll.terms[-1].amount) == ("override", max(dice))


def test_a_hit_that_a_house_rule_decides_is_not_put_down_to_the_numbers(d3_with):
    spec = d3_with("""
    @rules.replace(is_hit)
    def on_evens(fight, roll):
        return roll.natural % 2 == 0
""")
    attacks = [
        each for seed in range(5) for each in affray.run("duel", spec, seed=seed).of(d3.Attacked)
    ]
    odd = [
        each
        for each in attacks
        if each.hit != (each.natural >= each.needed) and 1 < each.natural < 20
    ]
    assert odd
    assert all("a house rule" in each.explained_by.verdict for each in odd)


def test_a_loop_over_everyone_ties_each_line_to_its_own_roll(d3_with):
    spec = d3_with("""
    @rules.phase()
    def hail(fight):
        for each in fight.standing:
            fight.hurt(each, "1d2", "hail")
""")
    story = affray.run("bridge", spec, seed=1)
    losses = [each for each in story.of(d3.HitPointsSet) if each.rule == "own.hail"]
    assert len(losses) > 7
    for loss in losses:
        (roll,) = tied(story, loss)
        assert (roll.who, roll.seq) == (loss.who, loss.seq - 1)


def test_a_house_rule_can_explain_its_own_lines(d3_with):
    spec = d3_with("""
    @rules.on(Attacked)
    def jeer(fight, event):
        fight.note(fight[event.target], "A jeer.")

    @rules.explains(Noted, by=jeer)
    def why_jeered(why, event):
        why.verdict(f"{why.name(event.who)} was attacked.")
""")
    story = affray.run(duel(), spec, seed=1)
    note = story.of(affray.Noted)[0]
    assert note.explained_by.verdict == f"{story[note.who].name} was attacked."
    assert tied(story, note) == story.of(d3.Attacked)[:1]


def test_explaining_a_rule_that_does_not_exist_is_refused(d3_with):
    spec = d3_with("    rules.explains(Noted, by='own.jeer')(print)\n")
    with pytest.raises(affray.PluginError, match=r"own\.jeer"):
        affray.run(duel(), spec)


def test_an_altered_explanation_fails_verify(tmp_path):
    log = tmp_path / "fight.jsonl"
    attack = affray.run("duel", "d3", seed=1, log=log).of(d3.Attacked)[0]
    lines = [json.loads(line) for line in log.read_text().splitlines()]
    lines[attack.seq]["explained_by"]["verdict"] = "It was fate."
    log.write_text("".join(json.dumps(line) + "\n" for line in lines))
    assert affray.verify(log).seq == attack.seq


@pytest.mark.parametrize("ruleset", ["d3", "melee-phase", "versus"])
def test_a_log_of_the_release_shows_its_numbers_but_no_dice_and_nobody_elses_choice(ruleset):
    story = affray.replay(FIXTURES / f"logs/format-1-{ruleset}.jsonl")
    known = {event.seq: event for event in story.events}
    numbers = 0
    for event in story.events:
        explanation = explanation_of(event, known)
        numbers += len(explanation.numbers)
        assert not any(term.rolls for each in explanation.numbers for term in each.terms)
        for cause in map(known.get, explanation.because):
            assert not isinstance(cause, Rolled)
            assert not isinstance(cause, affray.Declared) or cause.who == event.who
    assert numbers > 5


def test_one_fighters_story_links_to_no_secret():
    story = affray.replay(affray.run(duel(), "versus", seed=1), viewer="Ansa")
    known = {event.seq: event for event in story.events}
    assert any(set(rests_on(event)) - known.keys() for event in story.events)
    for event in story.events:
        assert set(explanation_of(event, known).because) <= known.keys()


def first_prompt(spec, purpose, red=None, blue=None):
    fight = affray.play(duel(red, blue), spec, control=["gm"], dice="ask", seed=1)
    while (fight.pending.who, fight.pending.id) != ("ansa", purpose):
        fight.answer()
    return fight.pending.prompt


def test_the_prompt_for_an_attack_names_the_target_and_the_number_needed():
    ansa, brand = {"at": [0, 0], "thac0": 17, "hd": 9}, {"at": [1, 0], "ac": 5, "hd": 1}
    assert "against Brand, needing 12 or more" in first_prompt("d3", "attack", ansa, brand)


def test_a_prompt_gives_no_number_that_waits_on_another_roll(d3_with):
    spec = d3_with("""
    @rules.modifier(attack_bonus)
    def blessed(fight, attack):
        return plus(fight.roll(attack.actor, "1d4", "blessing"), "blessing")
""")
    prompt = first_prompt(spec, "attack")
    assert "against Brand" in prompt
    assert "needing" not in prompt
