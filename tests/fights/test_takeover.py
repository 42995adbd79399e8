from pathlib import Path

import pytest

import affray
from affray.log.story import context_of
from support import FIXTURES, SKIRMISH, SKIRMISH_FILE, duel

pytestmark = pytest.mark.usefixtures("write")

TOUGH = duel({"skirmish": {"health": 50}}, {"skirmish": {"health": 50}}) | {"max_rounds": 3}
PLUGINS = [SKIRMISH_FILE]


@pytest.fixture
def original():
    return affray.run(TOUGH, SKIRMISH, seed=1, log="log")


def before_round(number, story):
    return [event for event in story.events if event.round < number]


def test_the_earlier_rounds_are_kept_and_the_original_is_untouched(original):
    written = Path("log").read_bytes()
    fight = affray.take_over("log", 2, save="new", control=["blue"], dice="ask", plugins=PLUGINS)
    assert (fight.story.rounds, fight.pending.who, fight.pending.kind) == (2, "ansa", "dice")
    fight.answer(1)
    resumed = affray.resume("new", plugins=PLUGINS)
    assert (resumed.pending.who, resumed.pending.kind) == ("brand", "choice")
    assert before_round(2, resumed.story) == before_round(2, original)
    began = resumed.story.of(affray.RoundBegan)[1]
    assert context_of(resumed.story).changes == {began.seq: "Taken over at the table from here."}
    assert affray.verify(resumed.story)
    assert Path("log").read_bytes() == written


def test_a_table_log_is_taken_over_without_what_was_undone():
    table = affray.play(TOUGH, SKIRMISH, control=["gm"], dice="ask")
    table.answer(6)
    table.undo()
    for entry in (1, 6, 3, 1):
        table.answer(entry)
    story = affray.take_over(table.story, 2, save="new").story
    assert (story["Ansa"].health, story["Brand"].health) == (47, 50)
    assert affray.verify("new", plugins=PLUGINS)


def test_a_branch_keeps_the_marks_of_the_rounds_that_are_kept(original):
    story = original
    for number in (1, 2):
        chosen = next(each for each in story.of(affray.Declared) if each.round == number)
        story = affray.whatif(story, at=chosen.seq, set="pray", fights=0).story
    taken = affray.take_over(story, 2, save="new").story
    assert list(context_of(taken).changes.values()) == [
        "Changed from strike.",
        "Taken over at the table from here.",
    ]


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"round": 0}, "has no round 0"),
        ({"round": 4}, "has no round 4"),
        ({"control": ["green"]}, "no side 'green'"),
        ({"plugins": []}, "--plugin"),
        ({"save": "other"}, "already exists"),
        ({"save": "log", "force": True}, "already uses that file"),
    ],
)
def test_a_refusal_writes_nothing(original, keywords, message):
    Path("other").write_text("mine", "utf-8")
    files = {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}
    with pytest.raises(affray.AffrayError, match=message):
        affray.take_over("log", **{"round": 2, "save": "new", "plugins": PLUGINS} | keywords)
    assert {path: path.read_bytes() for path in Path().iterdir() if path.is_file()} == files


def test_a_log_that_the_rules_differ_from_is_refused_before_anything_is_written(original):
    Path("log").write_text(
        Path("log").read_text("utf-8").replace('"strike"', '"dance"', 1), "utf-8"
    )
    with pytest.raises(affray.InputError, match="cannot be taken over"):
        affray.take_over("log", 2, save="new", plugins=PLUGINS)
    assert not Path("new").exists()


def test_rounds_fought_under_a_rule_since_corrected_stand_as_they_were():
    old = affray.replay(FIXTURES / "logs" / "format-1-d3.jsonl")
    assert affray.verify(old).logged.round == 1
    assert before_round(2, affray.take_over(old, 2, save="new").story) == before_round(2, old)
