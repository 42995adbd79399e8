"""The GM's tools at the table, typed totals, and advice."""

from pathlib import Path

import pytest

import affray
from affray.fights.replay.totals import read_roll
from support import RULESETS, SKIRMISH, duel

ARMED = {"weapon": "long sword", "hp": 30}


def table(rules, **options):
    return affray.play(duel(ARMED, ARMED), rules, seed=1, **options)


def play_out(fight):
    while fight.pending:
        fight.auto(dice=True)
    return fight.story


def test_adjust_is_relative_and_bounded_and_correct_is_not():
    fight = table("d3+potions")
    fight.correct("Ansa", "hp", 12)
    fight.adjust("Ansa", "hp", 3)
    assert fight.story["Ansa"].hp == 15
    fight.correct("Ansa", "hp", "+3")
    assert fight.story["Ansa"].hp == 3
    fight.correct("Ansa", "potions", 2)
    assert fight.adjust("Ansa", "potions", -5)[0].value == "0"
    with pytest.raises(affray.InputError, match="cannot be raised or lowered"):
        fight.adjust("Ansa", "shield", 1)


@pytest.mark.parametrize("rules", RULESETS)
def test_newcomers_fight_and_the_log_needs_no_bestiary(rules, write):
    write("beasts.csv", "name,hd,ac,damage\nGrue,2,7,1d6\n")
    fight = table(rules, log="log")
    fight.add("2 grues", "Blue", bestiary="beasts.csv")
    fight.add("Ogre: AC 5, HD 4+1, #AT 1, D 1d10", "red", at=(0, 2))
    fight.add({"name": "Bo", "weapon": "spear"}, "red")
    fight.add("orc", "red")
    fight.undo()
    Path("beasts.csv").unlink()
    resumed = affray.resume("log")
    assert [(each.name, each.side) for each in resumed.status[2:]] == [
        ("Grue", "blue"),
        ("Grue 2", "blue"),
        ("Ogre", "red"),
        ("Bo", "red"),
    ]
    assert resumed.story["Ogre"].at == (0, 2)
    resumed.auto()
    resumed.auto()
    assert "ogre" in {each.who for each in resumed.story.of(affray.Declared)}
    assert affray.verify("log")


@pytest.mark.parametrize(
    ("what", "side", "message"),
    [
        ("trol", "red", "did you mean 'troll'"),
        ("orc", "rde", "there is no side 'rde'"),
        ("101 orcs", "red", "the limit is 100"),
        ({"name": "Bo", "arrives": 3}, "red", "joins at once"),
        ({"name": "Bo", "tactic": "sly"}, "red", "unknown tactic"),
    ],
)
def test_a_bad_newcomer_is_refused_each_time_and_not_held_against_the_next(what, side, message):
    fight = table("d3")
    for _ in range(2):
        with pytest.raises(affray.InputError, match=message):
            fight.add(what, side)
    fight.add("orc", "red")
    assert [each.name for each in fight.status] == ["Ansa", "Brand", "Orc"]


def test_a_trait_that_this_fight_does_not_play_is_owned_up_to():
    with pytest.warns(affray.AffrayWarning, match="no rule in this fight plays whistles"):
        table("d3").add({"name": "Grue", "traits": ["whistles"]}, "blue")


def test_a_newcomers_hit_dice_can_be_typed_while_the_table_waits_for_orders():
    fight = table("d3", dice="ask", control=["red"])
    fight.order("Ansa", "attack Brand")
    fight.auto(dice=True)
    fight.add({"name": "Grue", "hd": 2, "weapon": "club"}, "blue")
    with pytest.raises(affray.InputError, match="answer this first"):
        fight.note("Not yet.")
    fight.answer(11)
    assert (fight.story["Grue"].hp, fight.pending.kind) == (11, "orders")


def test_d3_armour_class_and_weapon_change_the_next_rolls():
    fight = affray.play(
        duel(ARMED | {"thac0": 19}, ARMED | {"shield": True, "dexterity": 17}),
        "d3(armor_defense=false)",
        control=[],
        dice="ask",
        seed=1,
    )
    fight.correct("Brand", "ac", 2)
    fight.correct("Ansa", "weapon", "dagger")
    fight.answer(6)
    fight.answer(1)
    assert fight.pending.prompt == "Roll 1d20 for attack against Brand, needing 17 or more."
    fight.answer(17)
    assert (fight.pending.id, fight.pending.dice) == ("damage", "1d4")
    assert affray.verify(play_out(fight))


@pytest.mark.parametrize(
    ("rules", "what", "value", "fields"),
    [
        ("d3", "armor", "plate mail", ["defenses", "move"]),
        ("d3", "weapon", "halberd", ["weapon", "other_mode"]),
        ("melee-phase", "weapon", "pike", ["reach", "attack", "defense", "damage", "ap"]),
        ("melee-phase", "armor", "plate mail", ["protection", "helmet"]),
        ("melee-phase", "ac", 2, ["protection", "helmet"]),
        ("versus", "weapon", "dagger", ["weapon"]),
    ],
)
def test_new_gear_is_as_if_the_encounter_had_given_it(rules, what, value, fields):
    def figures(fight):
        return [getattr(fight.story["Ansa"], name) for name in fields]

    fight = table(rules)
    before = figures(fight)
    fight.correct("Ansa", what, value)
    given = affray.play(duel(ARMED | {what: value}, ARMED), rules, seed=1)
    assert figures(fight) == figures(given) != before
    assert affray.verify(fight.story)
    fight.undo()
    assert figures(fight) == before


def test_a_system_says_when_it_ignores_armour_and_refuses_an_unknown_weapon():
    fight = table("versus")
    assert "changes nothing" in fight.correct("Ansa", "armour", "plate mail")[1].text
    with pytest.raises(affray.InputError, match="did you mean 'halberd'"):
        fight.correct("Ansa", "weapon", "hlberd")


def test_a_note_is_text_in_the_story_and_can_be_undone():
    fight = table("d3")
    assert fight.note("{who} [red]burns")[0].text == "The GM notes: {who} [red]burns"
    assert affray.verify(fight.story)
    assert fight.undo().type == "affray.remarked"
    with pytest.raises(affray.InputError, match="from 1 to 2,000"):
        fight.note("x" * 2_001)


@pytest.mark.parametrize(
    ("dice", "typed", "total", "only_total"),
    [
        ("2d6", "7", 7, True),
        ("2d6", "3 4", 7, False),
        ("2d6-7", "12", 5, True),
        ("1d6+1", "6", 7, False),
        ("1d8+1d4", "11", 11, True),
        ("4d6kh3", "17", 17, True),
        ("1d6!", "9", 9, False),
        ("2d6!", "13", 13, True),
    ],
)
def test_a_lone_number_is_what_the_dice_show(dice, typed, total, only_total):
    roll = read_roll(typed, affray.Dice(dice), total_will_do=True)
    assert (affray.Dice(dice).total(roll.value), roll.only_total) == (total, only_total)


@pytest.mark.parametrize(
    ("dice", "typed"), [("2d6", "1"), ("2d6", "13"), ("2d6-7", "-2"), ("1d6+1", "7"), ("1d6!", "6")]
)
def test_a_number_that_the_dice_cannot_show_is_refused(dice, typed):
    with pytest.raises(affray.InputError):
        read_roll(typed, affray.Dice(dice), total_will_do=True)


def test_a_total_survives_resuming_verifying_and_a_what_if_and_shows_no_faces(write):
    fight = table("melee-phase", log="log", control=[], dice="ask")
    while fight.pending.id != "attack":
        fight.answer()
    assert fight.pending.sum_will_do
    typed = fight.answer(9)[0]
    assert (typed.total, typed.only_total, typed.text.endswith(": 2.")) == (2, True, True)
    story = play_out(affray.resume("log"))
    assert affray.verify("log")
    branch = affray.whatif(story, "melee-phase+cleave").story
    assert [each.total for each in branch.of(affray.Rolled) if each.only_total] == [2]


def test_a_total_is_refused_where_each_face_matters(house_rule):
    rule = house_rule(
        "omens",
        """
        @rules.on(RoundBegan)
        def read_omens(fight, event):
            fight.roll_each(GM, "2d6", "omens")
        """,
    )
    fight = affray.play(duel(), f"{SKIRMISH}+{rule}", dice="ask", seed=1)
    assert not fight.pending.sum_will_do
    with pytest.raises(affray.InputError, match="needs another d6"):
        fight.answer(5)


def test_advice_gives_every_option_its_chance():
    # Ansa goes first and any hit fells. She wins 1/2 + 1/4 of what is left, which is 2/3, by
    # striking; and by praying first, only the half of that in which Brand misses.
    frail = {"skirmish": {"health": 1}}
    fight = affray.play(duel(frail, frail), SKIRMISH, seed=1)
    advice = fight.advise(fights=300)
    assert (advice.side, advice.usual, advice.fights) == ("red", "strike", 300)
    assert advice.wins["strike"] / 300 == pytest.approx(2 / 3, abs=0.09)
    assert advice.wins["pray"] / 300 == pytest.approx(1 / 3, abs=0.09)
    assert (
        advice.lost["pray"] - advice.gained["pray"] == advice.wins["strike"] - advice.wins["pray"]
    )
    assert "the tactics play everyone" in advice.basis


def test_advice_rests_on_the_players_own_cards_and_on_nobody_elses():
    def wins(own, theirs):
        # Brand always wagers the most, so that Ansa sees the same whatever he holds.
        brand = {"skill": "veteran", "tactic": "aggressive"}
        encounter = duel({"skill": "veteran"}, brand, max_rounds=6)
        fight = affray.play(encounter, "versus", dice="ask", seed=1)
        fight.order("Ansa", "attack Brand")
        while (fight.pending.who, fight.pending.id) not in (("ansa", "wager"), ("ansa", "bet")):
            hands = {("ansa", "hand"): own, ("brand", "hand"): theirs}
            fight.answer(hands.get((fight.pending.who, fight.pending.id), ""))
        return fight.advise(fights=12).wins

    assert wins("Ks Kd", "As Ah") == wins("Ks Kd", "2c 7d") != wins("2c 7d", "As Ah")


def test_there_is_no_advice_on_a_roll():
    with pytest.raises(affray.InputError, match="no choice to advise on"):
        table("d3", control=[], dice="ask").advise()
