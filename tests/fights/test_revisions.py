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
    rules.revision(1, "boast", "A boast is rolled on a d8.")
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
        assert "- boasts.boast: A boast is rolled on a d8." in ran.out
        assert "cannot tell whether the log was edited" in ran.out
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


def rewrite_header(change):
    header, *lines = Path("log").read_text().splitlines(keepends=True)
    header = json.loads(header)
    change(header)
    Path("log").write_text("".join([f"{json.dumps(header)}\n", *lines]))


@pytest.mark.usefixtures("cli")
def test_a_stat_block_that_now_reads_differently_is_listed_only_for_an_older_log():
    affray.run(duel({"hd": 2, "attacks": "4 clubs (1d4)"}), "d3", seed=1, log="log")
    # This is what such a block used to be read as.
    text = Path("log").read_text().replace("4 clubs (1d4)", "club +3 melee (1d4)", 1)
    Path("log").write_text(text)
    verdict = affray.verify("log")
    assert (verdict.ok, verdict.corrected) == (False, {})
    rewrite_header(lambda header: header.pop("encounter_revision"))
    assert list(affray.verify("log").corrected) == ["stat blocks"]
    branch = affray.whatif("log", "d3+crits", round=2)
    # The shared rules bear on any fight with a house rule.
    assert list(affray.verify(branch.story).corrected) == ["stat blocks", "shared rules"]


@pytest.mark.usefixtures("cli")
def test_radius_0_with_a_range_of_120_is_a_touch_only_in_an_older_log():
    touch = {"damage": "1d6", "radius": 0}
    bolt = affray.run(duel({"d3": {"spell": touch | {"range": 120}}}), "d3", seed=1)
    assert bolt["Ansa"].spell.bolt
    assert affray.verify(bolt)
    affray.run(duel({"d3": {"spell": touch}}), "d3", seed=1, log="log")
    text = Path("log").read_text().replace('"radius":0', '"radius":0,"range":120', 1)
    Path("log").write_text(text)
    assert not affray.verify("log")
    rewrite_header(lambda header: header.pop("encounter_revision"))
    assert affray.verify("log")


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
    with pytest.warns(AffrayWarning, match="(?s)2 are kept and 0 undone.*cannot tell.*on a d8"):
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


@pytest.mark.filterwarnings("ignore:.*the round goes otherwise")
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
        ("rules.revision(1, 'nothing', 'It changed.')", "no such rule"),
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
