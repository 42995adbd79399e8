"""A fight at the table, through the library and through a real terminal."""

import os
import signal
import warnings
from pathlib import Path

import pytest

import affray
from support import SKIRMISH, SKIRMISH_FILE, command, duel


@pytest.fixture
def fight(write):
    return affray.play(duel(), SKIRMISH, log="log", control=["red"], dice="ask", seed=1)


def resume():
    return affray.resume("log", plugins=[SKIRMISH_FILE])


def test_only_the_named_side_is_asked_and_the_tactic_gives_the_default(fight):
    assert (fight.pending.who, list(fight.pending.options), fight.pending.default) == (
        "ansa",
        ["strike", "pray"],
        "strike",
    )
    fight.answer("Strike")
    fight.answer(1)
    assert (fight.pending.kind, fight.pending.who, fight.pending.id) == ("dice", "brand", "attack")


@pytest.mark.parametrize(
    ("good", "bad", "message"),
    [
        ([], "stirke", "did you mean 'strike'"),
        (["strike"], "7", "1 to 6, not 7"),
        (["strike"], "3 4", "too many"),
        (["strike"], "six", "expected a number"),
        (["pray"], "Comet", "not in the deck"),
        (["pray"], "sun sun", "already dealt"),
    ],
)
def test_a_wrong_entry_changes_nothing(fight, good, bad, message):
    for entry in good:
        fight.answer(entry)
    before = fight.pending, Path("log").read_bytes()
    with pytest.raises(affray.InputError, match=message):
        fight.answer(bad)
    assert (fight.pending, Path("log").read_bytes()) == before


def test_undo_is_an_event_and_rerolls_nothing(write):
    fight = affray.play(duel(), SKIRMISH, log="log", seed=1)
    question, first = fight.pending, [event.text for event in fight.answer()]
    logged = Path("log").read_bytes()
    fight.undo()
    assert fight.pending == question
    assert [event.text for event in fight.answer()] == first
    assert Path("log").read_bytes().startswith(logged)
    assert len(affray.replay("log", plugins=[SKIRMISH_FILE]).of(affray.Declared)) == 1
    fight.undo()
    with pytest.raises(affray.InputError, match="nothing to undo"):
        fight.undo()


def test_dice_left_to_the_seed_are_not_taken_on_trust_and_can_be_undone(fight):
    fight.answer("strike")
    asked = fight.pending
    fight.answer()
    assert affray.verify(fight.story).given == 0
    fight.undo()
    assert fight.pending == asked


def test_a_players_odds_do_not_depend_on_anothers_cards():
    def odds_when_brand_holds(cards):
        # Brand always wagers the most, so that Ansa sees the same whatever he holds.
        brand = {"skill": "veteran", "tactic": "aggressive"}
        veterans = duel({"skill": "veteran"}, brand, max_rounds=6)
        fight = affray.play(veterans, "versus", control=["red"], dice="ask", seed=1)
        while fight.pending.id not in ("wager", "bet"):
            hands = {("ansa", "hand"): "Ks Qd", ("brand", "hand"): cards}
            fight.answer(hands.get((fight.pending.who, fight.pending.id), ""))
        told = [affray.replay(fight.story, viewer=viewer) for viewer in ("red", None)]
        return [affray.odds(story, fights=100).wins for story in told]

    (known, true), (known_too, other) = map(odds_when_brand_holds, ("As Ah", "2c 7d"))
    assert known == known_too
    assert true != other


def test_corrections_are_logged_undone_and_carried_into_a_what_if(fight):
    fight.correct("Brand", "health", 2)
    fight.correct("Brand", "at", "3, 4")
    fight.correct("Ansa", "health", 1)
    fight.undo()
    story = resume().story
    assert (story["Brand"].health, story["Brand"].at, story["Ansa"].health) == (2, (3, 4), 6)
    assert affray.verify(story)
    assert len(affray.whatif(story, f"{SKIRMISH}(needed=2)").story.of(affray.Corrected)) == 2
    with pytest.raises(affray.InputError, match="Brand is standing at 3,4"):
        fight.correct("Ansa", "at", [3, 4])


def test_a_kill_at_any_byte_of_a_write_resumes_to_the_same_log(fight):
    fight.answer("strike")
    fight.answer(5)
    start = len(Path("log").read_bytes())
    fight.answer(3)
    whole = Path("log").read_bytes()
    answer_ends = whole.index(b"\n", start)
    for cut in [answer_ends - 1, answer_ends, *range(start, len(whole), 97)]:
        Path("log").write_bytes(whole[:cut])
        with warnings.catch_warnings(action="ignore"):
            resumed = resume()
        if cut < answer_ends:
            resumed.answer(3)
        assert Path("log").read_bytes() == whole


def test_a_full_disk_loses_no_accepted_answer(fight):
    resource = pytest.importorskip("resource")
    fight.answer("strike")
    before, limits = Path("log").read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 50, limits[1]))
    try:
        with pytest.raises(affray.InputError, match="Every earlier answer is safe"):
            fight.answer(5)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert Path("log").read_bytes() == before
    fight.answer(5)
    assert resume().pending.id == "damage"


def test_two_tables_cannot_write_one_log(fight):
    resume().answer()
    with pytest.raises(affray.InputError, match="something else has changed this log"):
        fight.answer()


def test_a_terminal_fight_with_a_wrong_entry_an_undo_and_a_kill(write):
    pexpect = pytest.importorskip("pexpect")
    write("duel.csv", "name,side,weapon,d3.hp\nAnsa,red,long sword,8\nBrand,blue,long sword,8\n")

    def start(*arguments):
        program, *rest = command("play", *arguments)
        return pexpect.spawn(
            program, rest, encoding="utf-8", timeout=60, env=os.environ | {"TERM": "dumb"}
        )

    def converse(terminal, *exchanges):
        for expected, entry in exchanges:
            terminal.expect(expected)
            terminal.expect_exact("> ")
            terminal.sendline(entry)

    first = start("duel.csv", "--log", "log", "--control", "gm", "--dice", "ask")
    converse(
        first,
        ("red: Roll 1d6 for initiative", "9"),
        ("a d6 shows 1 to 6, not 9", "6"),
        ("blue: Roll 1d6 for initiative", "1"),
        ("Ansa: Roll 1d20 for attack", "2"),
        ("Brand: Roll 1d20 for attack", "undo"),
        ("Ansa: Roll 1d20 for attack", "map"),
        ("An +Br", "odds"),
        ("Chances partway through round 1", "note The bridge burns."),
        ("The GM notes", "19"),
    )
    first.expect("Roll 1d8 for damage")
    first.kill(signal.SIGKILL)
    first.wait()

    second = start("log")
    converse(
        second,
        ("(?s)The bridge burns.*Ansa: Roll 1d8 for damage", "set Brand hp -3"),
        ("hp -3, and is now 5", "5"),
        ("Victory for red", ""),
    )
    second.expect(pexpect.EOF)
    assert second.wait() == 0
    verdict = affray.verify("log")
    assert (verdict.ok, verdict.finished, verdict.given) == (True, True, 4)
