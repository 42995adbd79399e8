"""A log that was written before a rule was corrected: verified, branched and resumed."""

import json
from pathlib import Path

import pytest

import affray
from affray import AffrayWarning, Declared, PluginError
from support import duel

BEFORE = """
    @rules.phase_per_combatant(before="initiative")
    def boast(fight, who):
        fight.ask(who, Confirm("Boast?", id="boast"))
        fight.roll(who, "1d6", "boast")
        fight.ask(who, Confirm("Loudly?", id="loud"))
"""
AFTER = (
    BEFORE.replace('"1d6"', '"1d8"')
    + """
    @rules.revision(1, "boast")
    def bigger_die(logged, expected):
        '''A boast is rolled on a d8.'''
        return isinstance(logged, Rolled) and logged.dice == "1d6" and logged.purpose == "boast"
"""
)
ASKS_FIRST = AFTER.replace("fight.roll(", 'fight.ask(who, Confirm("Sure?")); fight.roll(')
TOUGH = duel({"d3": {"hp": 30}}, {"d3": {"hp": 30}})


def test_verify_and_whatif_name_the_corrected_rule(house_rule, cli):
    rule = house_rule("boasts", BEFORE)
    affray.run(duel(), f"d3+{rule}", seed=1, log="log")
    house_rule("boasts", AFTER)
    verified = cli("verify", "log", "--plugin", rule)
    branched = cli("whatif", "log", "--rules", f"d3+{rule}")
    assert (verified.status, branched.status) == (1, 0)
    for ran in (verified, branched):
        assert "boasts.boast was corrected after this log was written. A boast is" in ran.out
    told = cli("verify", "log", "--plugin", rule, "--json").json
    assert told["corrected"] == {"boasts.boast": "A boast is rolled on a d8."}


def test_a_log_written_since_is_never_excused(house_rule):
    rule = house_rule("boasts", AFTER)
    affray.run(duel(), f"d3+{rule}", seed=1, log="log")
    lines = [json.loads(line) for line in Path("log").read_text().splitlines()]
    next(line for line in lines if line.get("dice") == "1d8")["dice"] = "1d6"
    Path("log").write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    verdict = affray.verify("log", plugins=[rule])
    assert (verdict.ok, verdict.corrected) == (False, {})


def played_into_round_two(house_rule):
    """Ansa has answered both questions of the round, and Brand his first."""
    rule = house_rule("boasts", BEFORE)
    fight = affray.play(TOUGH, f"d3+{rule}", log="log", seed=1)
    while (fight.story.rounds, fight.pending.who, fight.pending.id) != (2, "brand", "loud"):
        fight.answer("no" if fight.pending.id in ("boast", "loud") else "")
    return rule, fight.story


def answers(story, number):
    asked = [each for each in story.of(Declared) if each.round == number]
    return [(each.who, each.question) for each in asked if each.question in ("boast", "loud")]


def test_finished_rounds_stand_and_the_current_one_keeps_its_entries(house_rule):
    rule, old = played_into_round_two(house_rule)
    house_rule("boasts", AFTER)
    with pytest.warns(AffrayWarning, match="have been corrected.* 2 are kept and 0 undone"):
        fight = affray.resume("log", plugins=[rule])
    first_round = [each for each in fight.story.events if each.round < 2]
    assert [each.text for each in first_round] == [e.text for e in old.events if e.round < 2]
    assert answers(fight.story, 2) == answers(old, 2)
    assert (fight.pending.who, fight.pending.id) == ("brand", "loud")
    fight = affray.resume("log", plugins=[rule])
    while fight.pending:
        fight.answer()
    assert affray.replay("log", plugins=[rule]).outcome == fight.story.outcome != "unfinished"


def test_entries_after_a_new_question_are_undone_with_a_notice(house_rule):
    rule, _ = played_into_round_two(house_rule)
    house_rule("boasts", ASKS_FIRST)
    with pytest.warns(AffrayWarning, match="0 are kept and 2 undone"):
        fight = affray.resume("log", plugins=[rule])
    assert (answers(fight.story, 2), fight.pending.id) == ([("ansa", "boast")], "sure")


@pytest.mark.filterwarnings("ignore:.*have been corrected")
def test_undo_can_go_back_into_a_round_fought_under_the_old_rule(house_rule):
    rule, _ = played_into_round_two(house_rule)
    house_rule("boasts", AFTER)
    fight = affray.resume("log", plugins=[rule])
    while fight.story.rounds == 2:
        fight.undo()
    assert {each.dice for each in fight.story.of(affray.Rolled) if each.purpose == "boast"} == {
        "1d8"
    }


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("rules.option('size', 2, readings=[2])", "that is its default"),
        ("rules.option('size', 2, readings=['big'])", "expected a number"),
        ("rules.revision(1, 'nothing')(lambda logged, expected: True)", "no such rule"),
    ],
)
def test_a_faulty_ruling_or_revision_is_refused_at_load(house_rule, body, message):
    with pytest.raises(PluginError, match=message):
        affray.outline(f"d3+{house_rule('slip', body)}")


def test_a_house_rule_declares_a_ruling(house_rule, cli):
    rule = house_rule("wide", "rules.option('size', 2, 'How wide.', readings=[1, 3])")
    options = affray.outline(f"d3+{rule}").options
    assert next(each.readings for each in options if each.id == "wide.size") == (1, 3)
    assert "Other readings: 1, 3." in cli("rules", f"d3+{rule}").out
