import json
import shlex
from pathlib import Path

import pytest

import affray
from affray.fights.replay.commands import can_be_changed, whatif_command
from affray.log.story import context_of
from support import FIXTURES, SKIRMISH, SKIRMISH_FILE, duel

pytestmark = pytest.mark.usefixtures("write")

FRAIL = duel({"skirmish": {"health": 1}}, {"skirmish": {"health": 1}})
TOUGH = duel({"skirmish": {"health": 50}}, {"skirmish": {"health": 50}})
# Ansa misses in each of three rounds, and Brand hits for 4, 2 and 1.
TYPED_IN = TOUGH | {
    "rounds": [
        {"Ansa": {"attack": 3}, "Brand": {"attack": 6, "damage": face}} for face in (4, 2, 1)
    ]
}
EASIER = f"{SKIRMISH}(needed=3)"


@pytest.fixture
def original():
    return affray.run(TYPED_IN, SKIRMISH, log="log")


def roll(story, round, who, purpose="attack"):
    wanted = (round, who, purpose)
    return next(
        each for each in story.of(affray.Rolled) if (each.round, each.who, each.purpose) == wanted
    )


def change(story, event, value, **keywords):
    return affray.whatif(story, at=event.seq, set=value, **{"fights": 0} | keywords)


def marks(story):
    told = {event.seq: event.text for event in story.events}
    return {told[seq]: sentence for seq, sentence in context_of(story).changes.items()}


def test_one_roll_is_changed_and_the_rest_of_the_record_is_reused(original):
    was = roll(original, 2, "ansa")
    branch = change("log", was, 5, plugins=[SKIRMISH_FILE], save="branch")
    story = affray.replay("branch", plugins=[SKIRMISH_FILE])
    assert story.events[: was.seq - 1] == original.events[: was.seq - 1]
    assert [event.total for event in branch.altered] == [3, 5]
    assert [event.type for event in branch.difference] == ["skirmish.missed", "skirmish.hurt"]
    damage = roll(story, 2, "ansa", "damage")
    assert branch.fresh == {damage.seq}
    assert (story["Ansa"].health, story["Brand"].health) == (50 - 4 - 2 - 1, 50 - damage.total)
    assert affray.verify(story)
    assert marks(story) == {"Ansa rolls 1d6 for attack: 5.": "Changed from 3."}
    header = json.loads(Path("branch").read_text("utf-8").splitlines()[0])
    assert header["changes"] == [
        {"what": "input", "round": 2, "seq": was.seq, "was": "3", "now": "5"}
    ]
    assert '"changes"' not in Path("log").read_text("utf-8")


def test_a_changed_choice_and_a_changed_card_stay_as_secret_as_they_were(original):
    prayed = change(original, original.of(affray.Declared)[0], "Pray").story
    (omen,) = prayed.of(affray.Drawn)
    other = "Sun" if omen.cards == ("Moon",) else "Moon"
    story = change(prayed, omen, [other.lower()]).story
    chosen = {"Ansa: What do you do? pray": "Changed from strike."}
    drawn = {f"Ansa draws for omen: {other}.": f"Changed from {omen.cards[0]}."}
    assert marks(story) == marks(affray.replay(story, viewer="Ansa")) == chosen | drawn
    assert marks(affray.replay(story, viewer="Brand")) == chosen
    assert affray.verify(story)


def test_a_branch_of_a_branch_marks_each_change_that_it_still_has(original):
    first = change(original, roll(original, 2, "brand", "damage"), 3).story
    # A hit by Ansa adds events, so the earlier change gets a new number.
    second = change(first, roll(first, 1, "ansa"), 4).story
    assert marks(second) == {
        "Ansa rolls 1d6 for attack: 4.": "Changed from 3.",
        "Brand rolls 1d4 for damage: 3.": "Changed from 2.",
    }
    assert affray.verify(second)
    again = change(first, roll(first, 2, "brand", "damage"), 1).story
    assert list(marks(again).values()) == ["Changed from 2."]
    assert marks(change(first, roll(first, 2, "brand", "damage"), 2).story) == {}
    missed = change(first, roll(first, 2, "brand"), 1).story
    assert marks(missed) == {"Brand rolls 1d6 for attack: 1.": "Changed from 6."}


@pytest.mark.parametrize(("start", "hits"), [(1, [1, 3]), (2, [3]), (3, [3])])
def test_new_rules_may_begin_before_or_after_the_changed_roll(original, start, hits):
    story = change(original, roll(original, 2, "ansa"), 1, rules=EASIER, round=start).story
    landed = [each for each in story.of(affray.Rolled) if each.purpose == "damage"]
    assert [each.round for each in landed if each.who == "ansa"] == hits
    assert marks(story) == {
        f"Round {start}": "From here the rules are skirmish.py(needed=3), in place of skirmish.py.",
        "Ansa rolls 1d6 for attack: 1.": "Changed from 3.",
    }
    assert affray.verify(story)


def test_a_change_before_a_branchs_new_rules_keeps_them_where_they_were(original):
    easier = affray.whatif(original, EASIER, round=3).story
    story = change(easier, roll(easier, 1, "brand"), 1).story
    assert [each.round for each in story.events if each.type == "skirmish.missed"] == [1, 1, 2]
    assert set(marks(story)) == {"Round 3", "Brand rolls 1d6 for attack: 1."}
    assert affray.verify(story)


def test_a_roll_that_new_rules_never_ask_for_is_refused(original):
    with pytest.raises(affray.InputError, match="never comes up"):
        change(original, roll(original, 1, "brand", "damage"), 1, rules=f"{SKIRMISH}(needed=7)")


def test_a_table_log_is_changed_past_its_undos_and_keeps_its_corrections():
    fight = affray.play(TOUGH | {"max_rounds": 2}, SKIRMISH, control=["gm"], dice="ask")
    fight.answer(6)
    undone = fight.undo()
    fight.answer(1)
    fight.correct("Brand", "health", 9)
    for entry in (2, 3, 6, 4):
        fight.answer(entry)
    story = change(fight.story, roll(fight.story, 2, "brand", "damage"), 1).story
    assert [event.seq for event in story.events] == list(range(1, len(story.events) + 1))
    assert (story["Ansa"].health, story["Brand"].health) == (49, 9)
    assert marks(story) == {"Brand rolls 1d4 for damage: 1.": "Changed from 4."}
    assert affray.verify(story)
    assert change(fight.story, roll(fight.story, 1, "ansa"), 2).story["Brand"].health == 9
    with pytest.raises(affray.InputError, match="was undone"):
        change(fight.story, undone, 1)


def test_the_chances_are_those_just_after_each_roll():
    # With 1 health each, Ansa wins at once on a hit. After a miss she wins with chance
    # (1/2) * (1/2) / (1 - 1/4), whatever the log's own next dice were.
    fight = affray.play(FRAIL, SKIRMISH, control=["gm"], dice="ask")
    for entry in (1, 6, 1):
        fight.answer(entry)
    story = fight.story
    heard = []
    branch = change(
        story, roll(story, 1, "ansa"), 6, fights=600, progress=lambda *a: heard.append(a)
    )
    was, now = branch.chances.was.win_rates["red"], branch.chances.now.win_rates["red"]
    gain = branch.chances.difference["red"]
    assert (was.low < 1 / 3 < was.high, now.estimate) == (True, 1)
    assert gain.low < 2 / 3 < gain.high
    assert heard[-1] == (600, 600)
    # Another miss changes nothing, which only paired fights can show exactly.
    alike = change(story, roll(story, 1, "ansa"), 2, fights=50).chances
    assert (alike.was, alike.difference["red"].estimate) == (alike.now, 0)


def test_the_chances_follow_a_branchs_rules_round_by_round():
    # Nobody can hit from round 2, so after Ansa's miss only Brand's first blow can end it.
    missed = FRAIL | {
        "max_rounds": 3,
        "rounds": [{"Ansa": {"attack": 1}, "Brand": {"attack": 1}}] * 2,
    }
    story = affray.whatif(affray.run(missed, SKIRMISH), f"{SKIRMISH}(needed=7)", round=2).story
    was = change(story, roll(story, 1, "ansa"), 6, fights=200).chances.was
    assert was.wins["red"] == 0
    assert was.win_rates["blue"].low < 1 / 2 < was.win_rates["blue"].high


def test_the_command_prints_both_endings_and_the_chances(cli, original):
    command = ["whatif", "log", "--plugin", SKIRMISH_FILE, "--fights", 5]
    command += ["--at", roll(original, 1, "ansa").seq, "--set"]
    out = cli(*command, 6).out
    for line in ("Was: Ansa misses Brand.", "Endings", "5 pairs of fights", "the tactics play"):
        assert line in out
    assert "changes no line of the narration" in cli(*command, 2).out
    assert "had already" in cli(*command, 3).out
    told = cli(*command, 6, "--json").json
    assert [told["altered"][each]["total"] for each in ("original", "branch")] == [3, 6]
    assert told["chances"]["now"]["fights"] == 5
    assert told["chances"]["difference"]["red"].keys() >= {"estimate", "low", "high"}


@pytest.mark.parametrize(
    ("kind", "value", "message"),
    [
        (affray.Rolled, 7, "a d6 shows 1 to 6, not 7"),
        (affray.Rolled, "", "1d6"),
        (affray.Declared, "dance", "The options are strike, pray"),
        (affray.FightBegan, 1, r"not a roll, draw or choice.*\n.*\n  --at \d+  Ansa: What do"),
    ],
)
def test_a_refusal_says_what_would_do(original, kind, value, message):
    with pytest.raises(affray.InputError, match=message):
        change(original, original.of(kind)[0], value, save="branch")
    assert not Path("branch").exists()


def test_for_a_line_the_refusal_names_the_dice_behind_it(original):
    hurt = next(each for each in original.events if each.type == "skirmish.hurt")
    with pytest.raises(affray.InputError, match="It rests on these") as refusal:
        change(original, hurt, 1)
    assert f"--at {roll(original, 1, 'brand', 'damage').seq} " in str(refusal.value)
    assert "Ansa rolls" not in str(refusal.value)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({}, "say what is to be otherwise"),
        ({"at": 6}, "go together"),
        ({"rules": SKIRMISH, "set": 0}, "go together"),
        ({"at": 6, "set": 1, "round": 2}, "needs --rules"),
        ({"rules": SKIRMISH, "fights": 5}, "needs --at"),
        ({"at": 6, "set": 1, "fights": -1}, "fights must be from 0"),
        ({"at": 0, "set": 1}, "has no event 0"),
        ({"at": 6, "set": 1, "rules": "d3"}, "another rule set"),
    ],
)
def test_arguments_that_do_not_go_together(original, keywords, message):
    with pytest.raises(affray.InputError, match=message):
        affray.whatif(original, **keywords)


def test_hit_points_rolled_before_the_fight_cannot_be_changed():
    story = affray.run(duel({"hp": "2d8"}, {}), "d3", seed=1)
    rolled = story.of(affray.Rolled)[0]
    assert (rolled.round, whatif_command(story, rolled)) == (0, None)
    with pytest.raises(affray.InputError, match="rolled before the fight"):
        change(story, rolled, "1 1")


def test_a_rule_edited_since_is_not_passed_off_as_the_changes_doing(house_rule):
    phase = "@rules.phase()\ndef noise(fight):\n    fight.roll(GM, '{}', 'noise')"
    rule = house_rule("noisy", phase.format("1d4"))
    story = affray.run(TOUGH | {"max_rounds": 1}, f"{SKIRMISH}+{rule}", seed=1, log="log")
    house_rule("noisy", phase.format("1d8"))
    with pytest.warns(affray.AffrayWarning, match="even with nothing changed"):
        change("log", roll(story, 1, "ansa"), 1, plugins=[SKIRMISH_FILE, rule])


@pytest.mark.parametrize("path", sorted((FIXTURES / "logs").iterdir()), ids=lambda path: path.stem)
def test_a_frozen_log_can_be_changed(path):
    old = affray.replay(path)
    first = next(each for each in old.of(affray.Declared) if each.round == 2)
    branch = change(path, first, first.answer)
    verdict = affray.verify(old)
    if verdict:
        assert (branch.difference, branch.corrected) == (None, {})
        assert affray.verify(branch.story)
    else:
        assert affray.verify(branch.story).corrected.keys() <= verdict.corrected.keys()


@pytest.mark.parametrize("rules", ["d3", "melee-phase", "versus", "bx"])
def test_the_command_for_each_kind_of_input_runs_as_given(cli, rules):
    story = affray.run("duel", rules, seed=1, log="-a fight.jsonl")
    kinds = {
        (event.type, getattr(event, "question", None) or event.purpose): event
        for event in filter(can_be_changed, story.events)
    }
    for event in kinds.values():
        _, *words = shlex.split(whatif_command(story, event))
        assert "it is the same fight" in cli(*words, "--fights", 0).out


def test_a_command_names_loose_plugins_and_keeps_folders_and_secrets_out_of_a_page(tmp_path):
    story = affray.run(TYPED_IN, SKIRMISH, log=tmp_path / "fight.jsonl")
    event = roll(story, 1, "ansa")
    ending = f"--at {event.seq} --set 3 --plugin"
    assert whatif_command(story, event) == f"affray whatif fight.jsonl {ending} skirmish.py"
    assert shlex.split(whatif_command(story, event, folders=True))[2::6] == [
        str(tmp_path / "fight.jsonl"),
        str(SKIRMISH_FILE),
    ]
    assert whatif_command(story, story.events[0]) is None
    assert whatif_command(affray.replay(story, viewer="Ansa"), event) is None


def test_a_rule_corrected_since_is_named_whether_or_not_the_roll_still_comes_up(cli):
    # Under today's rule for charges, event 97 of this log, a roll for damage, is never made.
    old = FIXTURES / "logs" / "format-1-d3.jsonl"
    notice = "- d3.charges: A charge engages"
    first = affray.replay(old).of(affray.Declared)[0]
    assert notice in cli("whatif", old, "--at", first.seq, "--set", first.answer, "--fights", 0).out
    refusal = cli("whatif", old, "--at", 97, "--set", 1).err
    assert "never comes up" in refusal
    assert notice in refusal


def test_a_sum_will_do_unless_the_rule_reads_each_die(house_rule):
    rule = house_rule(
        "omens",
        """
        @rules.phase()
        def omens(fight):
            fight.roll(GM, "2d6+1", "luck")
            fight.roll_each(GM, "2d6", "doubles")
        """,
    )
    rounds = [{"gm": {"luck": [1, 3], "doubles": [2, 2]}} | TYPED_IN["rounds"][0]]
    story = affray.run(TOUGH | {"rounds": rounds}, f"{SKIRMISH}+{rule}")
    luck = roll(story, 1, "gm", "luck")
    branch = change(story, luck, 9)
    summed = branch.altered[1]
    assert marks(branch.story) == {"The GM rolls 2d6+1 for luck: 10.": "Changed from 5 (1, 3)."}
    assert affray.verify(branch.story)
    assert " --set 9 " in whatif_command(branch.story, summed)
    assert change(story, luck, [4, 5]).altered[1].faces == (4, 5)
    assert change(story, luck, 4).story.events == story.events
    with pytest.raises(affray.InputError, match="give each die's face"):
        change(story, roll(story, 1, "gm", "doubles"), 4)


def test_a_correction_that_no_longer_fits_is_left_out_with_a_warning(house_rule):
    rule = house_rule(
        "steps",
        """
        from affray import Moved

        @rules.phase()
        def step(fight):
            fight.emit(Moved("brand", (fight.roll(GM, "1d4", "step"), 0)))
        """,
    )
    fight = affray.play(TOUGH | {"max_rounds": 2}, f"{SKIRMISH}+{rule}", control=["gm"], dice="ask")
    for entry in (1, 1, 1):
        fight.answer(entry)
    fight.correct("Ansa", "at", "2,0")
    fight.correct("Ansa", "health", 40)
    for entry in (1, 1, 4):
        fight.answer(entry)
    with pytest.warns(affray.AffrayWarning, match="left out, since Brand is standing at 2,0"):
        story = change(fight.story, roll(fight.story, 1, "gm", "step"), 2).story
    assert [each.what for each in story.of(affray.Corrected)] == ["health"]
    assert affray.verify(story)
