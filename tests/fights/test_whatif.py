import pytest

import affray
from support import SKIRMISH, SKIRMISH_FILE, duel

# Ansa misses with a 3 in both rounds. Where a 3 hits, she needs damage dice that nobody rolled.
TYPED_IN = duel({"skirmish": {"health": 50}}, {"skirmish": {"health": 50}}) | {
    "rounds": [{"Ansa": {"attack": 3}, "Brand": {"attack": 6, "damage": face}} for face in (4, 2)]
}
EASIER = f"{SKIRMISH}(needed=3)"


@pytest.fixture
def original():
    return affray.run(TYPED_IN, SKIRMISH)


def rolls(story):
    return [(each.round, each.who, each.purpose, each.total) for each in story.of(affray.Rolled)]


def test_recorded_dice_are_reused_and_new_ones_marked(original):
    branch = affray.whatif(original, EASIER)
    fresh = [each for each in branch.story.events if each.seq in branch.fresh]
    assert [(each.round, each.who, each.purpose) for each in fresh] == [
        (1, "ansa", "damage"),
        (2, "ansa", "damage"),
    ]
    assert set(rolls(original)) < set(rolls(branch.story))
    assert [event.type for event in branch.difference] == ["skirmish.missed", "skirmish.hurt"]


def test_from_a_round_the_earlier_rounds_stand_and_the_branch_verifies(original, tmp_path):
    branch = affray.whatif(original, EASIER, round=2, save=tmp_path / "branch")
    assert branch.difference[1].round == 2
    assert affray.verify(tmp_path / "branch", plugins=[SKIRMISH_FILE])
    again = affray.whatif(branch.story, SKIRMISH, round=2)
    assert again.story.events == original.events
    assert affray.verify(again.story)


def test_an_answer_that_is_no_longer_legal_falls_to_the_tactic(house_rule):
    prayed = affray.run(
        duel() | {"rounds": [{"Ansa": {"turn": "pray", "omen": "Sun"}, "Brand": {"attack": 1}}]},
        SKIRMISH,
    )
    godless = house_rule("godless", "rules.disable('pray')")
    story = affray.whatif(prayed, f"{SKIRMISH}+{godless}").story
    assert [each.who for each in story.of(affray.Rolled) if each.purpose == "attack"] == [
        "ansa",
        "brand",
    ]


def test_a_plugin_that_is_gone_can_be_dropped_on_purpose(house_rule):
    noisy = house_rule("noisy", "@rules.phase()\ndef noise(fight):\n    fight.note(GM, 'Boo.')")
    affray.run("bridge", f"d3+{noisy}", seed=1, log="log")
    assert affray.whatif("log", "d3").story.events == affray.run("bridge", "d3", seed=1).events


def test_another_rule_set_keeps_only_the_encounter(cli):
    cli("run", "bridge", "--seed", 4, "--log", "log")
    assert "only the encounter is kept" in cli("whatif", "log", "--rules", "versus").out
    assert (
        affray.whatif("log", "versus").story.events == affray.run("bridge", "versus", seed=4).events
    )
    assert (
        "cannot take over a d3 fight midway"
        in cli("whatif", "log", "--rules", "versus", "--round", 2).err
    )


def test_odds_from_a_round_and_from_partway_through_one():
    # With 1 health each and Ansa first, she wins with chance (1/2) / (1 - 1/4).
    frail = duel({"skirmish": {"health": 1}}, {"skirmish": {"health": 1}})
    fight = affray.play(frail, SKIRMISH, control=["gm"], dice="ask")
    fight.answer(1)
    before, after = (affray.odds(fight.story, round=point, fights=2000) for point in (0, None))
    assert before.win_rates["red"].low < 2 / 3 < before.win_rates["red"].high
    assert after.win_rates["red"].low < 1 / 3 < after.win_rates["red"].high
    assert (before.mid_round, after.mid_round) == (False, True)
