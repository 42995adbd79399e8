"""What a player is told, without asking for the workings."""

import affray
from support import duel

TABLE = {
    "gm": {"order": "ansa brand", "flop": "Ad 9c 7h", "turn": "4s", "river": "2d"},
    "Ansa": {"hand": "As", "wager": 5, "bet": ["hold"] * 3},
    "Brand": {"hand": "Qs Jh", "bet": ["hold"] * 3},
}


def told(scripted, rules):
    story = scripted(rules, TABLE, encounter=duel({"skill": "novice"}, {"skill": "veteran"}))
    return [event.text for event in story.events if not (event.minor or event.audience)]


def test_everyone_hears_how_many_cards_and_how_much_sweat_the_others_have(scripted):
    lines = told(scripted, "versus")
    assert "Brand is dealt 2 cards in hand." in lines
    assert f"Ansa wagers 5 ({35 - 1 - 5} Sweat left)." in lines


def test_a_win_is_told_only_when_it_is_not_the_wager(scripted):
    assert "Ansa beats Brand: Win 5." not in told(scripted, "versus")
    assert "Ansa beats Brand: Win 2." in told(scripted, "versus+high-card")


def test_one_who_cannot_match_at_all_is_said_to_stay_in_once(scripted):
    encounter = duel({"skill": "novice"}, {"skill": "veteran", "versus": {"sweat": 1}})
    lines = [event.text for event in scripted("versus", TABLE, encounter=encounter).events]
    assert lines.count("Brand has no more Sweat to spare, and stays in with 0.") == 1


def test_the_price_of_a_reroll_is_told_only_to_one_who_can_buy_it(scripted):
    dice = {"Ansa": {"care": [1, 2, 4, 5, 6]}, "Brand": {"observation": [1, 2, 4, 5, 6]}}
    story = scripted("versus", dice, encounter=duel({}, {"surprised": True}))
    asked = [event for event in story.of(affray.Declared) if event.question == "reroll"]
    assert "Each Blood or Tears die costs 1 Sweat" in asked[0].text
    assert {event.who for event in asked} == {"ansa", "brand"}
    assert {event.who for event in asked if "costs" in event.text} == {"ansa"}
