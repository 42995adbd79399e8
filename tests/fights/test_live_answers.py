"""What an entry returns, and that rules which wait for it play as if they were run again."""

import gc
import weakref
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

import affray
from affray.fights.table import pausing
from affray.fights.table.live import log_of
from support import FIXTURES, RULESETS, duel

pytestmark = pytest.mark.usefixtures("write")
ARMED = {"weapon": "long sword", "hp": 30}


@pytest.mark.parametrize("rules", RULESETS)
def test_a_fight_in_which_everyone_is_late_plays(rules):
    fight = affray.play(
        FIXTURES / "cases" / "table" / "both-late.json", rules, seed=1, log="log", dice="ask"
    )
    for _ in range(3):
        fight = affray.resume("log")
        fight.answer()
    while fight.pending:
        fight.auto(dice=True)
    assert [each.round for each in fight.story.of(affray.Joined)] == [2, 2]
    assert affray.verify("log")


@pytest.mark.parametrize("rules", ["d3", "versus"])
def test_entries_return_just_what_the_players_know(rules):
    fight = affray.play(duel(ARMED, ARMED, distance=30), rules, control=["red"], seed=1)
    heard = list(fight.known.events)
    heard += fight.answer() + fight.enter("") + fight.note("Rain.") + fight.auto()
    heard += fight.order("Ansa", "attack Brand")
    while fight.pending:
        heard += fight.answer()
    foes = {"brand", "side:blue"}
    assert any(foes & set(each.audience or ()) for each in fight.story.events)
    assert heard == [each for each in fight.story.events if not foes & set(each.audience or ())]


def test_undoing_the_foes_deal_does_not_show_it():
    fight = affray.play(duel(ARMED, ARMED), "versus", control=["red"], dice="ask", seed=1)
    while (fight.pending.who, fight.pending.id) != ("brand", "hand"):
        fight.answer()
    assert not any(
        isinstance(each, affray.Drawn) and each.who == "brand" for each in fight.answer()
    )
    assert fight.undo().type == "affray.undone"
    assert (fight.pending.who, fight.pending.id) == ("brand", "hand")


@pytest.mark.parametrize("rules", RULESETS)
def test_waiting_gives_the_same_fight_as_running_the_round_again(rules, monkeypatch):
    def play():
        pair, chance, asked = ARMED | {"count": 2}, Random(1), []
        fight = affray.play(duel(pair, pair, distance=20), rules, dice="ask", seed=1)
        while fight.pending and len(asked) < 150:
            asked.append(fight.pending)
            who = chance.choice(fight.story.board.standing)
            entry = chance.choice(["", *fight.pending.options] * 9 + ["wrong", f"{who.id}: attack"])
            try:
                fight.undo() if chance.random() < 0.05 else fight.enter(entry)
            except affray.InputError as error:
                asked.append(str(error))
        assert fight.story.events == affray.replay(fight.story).events
        return asked, log_of(fight).lines, fight.status

    waiting = play()
    monkeypatch.setattr(pausing, "CAN_WAIT", False)
    assert waiting == play()


def test_a_round_by_hand_runs_each_rule_once(house_rule, capsys):
    rule = house_rule(
        "herald", '@rules.on(RoundBegan)\ndef cry(fight, event):\n    print("Oyez")\n'
    )
    crowd = ARMED | {"count": 5}
    fight = affray.play(duel(crowd, crowd, max_rounds=2), f"d3+{rule}", dice="ask", seed=1)
    while fight.pending:
        fight.answer()
    assert capsys.readouterr().out.count("Oyez") == 2


def test_a_fight_can_be_answered_from_any_thread_and_is_freed_while_it_waits():
    fight, alone = (affray.play(duel(ARMED, ARMED), "d3", dice="ask", seed=1) for _ in range(2))
    with ThreadPoolExecutor(1) as pool:
        heard = [fight.answer(), pool.submit(fight.answer).result(), fight.answer()]
    assert heard == [alone.answer() for _ in range(3)]
    log = weakref.ref(log_of(alone))
    del alone
    gc.collect()
    assert log() is None
