"""What house rules' hit points, hits, flight and conditions come to in this game."""

from pathlib import Path

import pytest

import affray
from affray import Afflicted, Fell, Fled, Moved, Noted
from affray_versus import Ambushed, Checked, HandBegan, Hit, Refunded, Wagered
from support import duel

NOVICE = {"skill": "novice", "weapon": "long sword", "tactic": "aggressive"}
IDLE = {"tactic": "defensive"}
SHARED = {"order": "ansa brand", "flop": "Ad 9c 7h", "turn": "4s", "river": "2d"}
BRAND_HAS_ACES = {"gm": SHARED, "Ansa": {"hand": "3c"}, "Brand": {"hand": "As"}}
TELL_HITS = """
    @rules.on_hit()
    def tell(fight, hit):
        fight.note(hit.actor, f"hit: {hit.weapon}")
"""


def hits_told(story):
    return [each.text for each in story.of(Noted) if each.text.startswith("hit: ")]


@pytest.fixture
def house_rule(house_rule):
    """By its whole path, since `scripted` looks for a relative one beside this file."""
    return lambda name, body: Path(house_rule(name, body)).resolve()


@pytest.fixture
def afflicting(house_rule):
    """A rule spec under which someone has a condition from the start, or from a certain answer."""

    def spec(who, effect, on_answer="", rules="versus"):
        hook = "on(Declared)" if on_answer else "opening()"
        body = f"""
            out = rules.condition("out", {effect}=True)
            @rules.{hook}
            def afflict(fight, event=None):
                if not event or (event.who, event.answer) == ("{who}", "{on_answer}"):
                    fight.afflict(fight["{who}"], out)
        """
        return f"{rules}+{house_rule('afflict', body)}"

    return spec


@pytest.mark.parametrize(
    ("ansa", "deeds", "pools"),
    [
        ({}, "fight.hurt(ansa, 8)", (0, 35, 0)),
        ({}, "fight.hurt(ansa, 6); fight.heal(ansa, 2)", (45 - 34 + 11, 35, 20 - 15 + 5)),
        ({}, "fight.hurt(ansa, 2); fight.heal(ansa, 6)", (45, 35, 20)),
        ({"versus": {"blood": 90, "tears": 40}}, "fight.hurt(ansa, 8)", (45, 35, 20)),
        # 30 hit points make 81 Blood and 36 Tears, and 10 are a third of them.
        ({"hp": 30}, "fight.hurt(ansa, 10)", (54, 88, 24)),
    ],
)
def test_hit_points_are_a_share_of_blood_and_tears(house_rule, ansa, deeds, pools):
    body = f"@rules.phase()\ndef deed(fight):\n    ansa = fight['ansa']\n    {deeds}"
    encounter = duel(IDLE | ansa, IDLE, distance=50, max_rounds=1)
    after = affray.run(encounter, f"versus+{house_rule('deed', body)}", seed=1)["Ansa"]
    assert (after.blood, after.sweat, after.tears) == pools
    assert after.standing == (pools[0] > 0)


def test_the_stunned_defend_with_their_cards_but_never_hit(scripted, afflicting):
    rules = afflicting("brand", "cannot_act")
    story = scripted(rules, BRAND_HAS_ACES, encounter=duel(NOVICE, NOVICE))
    assert not story.of(Hit)
    assert "Brand beats Ansa, but cannot act." in [each.text for each in story.events]


@pytest.mark.parametrize("rules", ["versus", "versus(whose_wager=loser)"])
def test_the_helpless_pay_nothing_and_lose_whatever_the_cards(scripted, afflicting, rules):
    rules = afflicting("brand", "helpless", rules=rules)
    story = scripted(rules, BRAND_HAS_ACES, encounter=duel(NOVICE, NOVICE))
    assert (story["Brand"].blood, story["Brand"].sweat) == (45 - 38, 35)


@pytest.mark.parametrize("seed", range(6))
def test_standard_wagers_the_most_against_the_helpless(scripted, afflicting, seed):
    encounter = duel(NOVICE | {"tactic": "standard"}, NOVICE | {"skill": "master"})
    story = scripted(afflicting("brand", "helpless"), {}, encounter=encounter, seed=seed)
    assert [each.level for each in story.of(Hit)] == ["maximum"]


def test_an_ambush_on_the_helpless_cannot_fail(scripted, afflicting):
    dice = {"Ansa": {"declare": "sneak_attack", "care": [1, 1, 2, 2, 3], "reroll": "none"}}
    encounter = duel(NOVICE, {"surprised": True})
    story = scripted(afflicting("brand", "helpless"), dice, encounter=encounter)
    assert [(each.who, each.score.total) for each in story.of(Checked)] == [("ansa", 0)]
    assert [each.target for each in story.of(Hit)] == ["brand"]


def test_a_stunned_defender_does_not_hit_back_at_an_ambush(scripted, afflicting):
    dice = {
        "Ansa": {"declare": "sneak_attack", "care": [1, 1, 2, 2, 3], "reroll": "none"},
        "Brand": {"observation": [3, 3, 6, 6, 1], "reroll": "none"},
    }
    encounter = duel(NOVICE, {"surprised": True})
    story = scripted(afflicting("brand", "cannot_act"), dice, encounter=encounter)
    assert story.of(Ambushed) and not story.of(Hit)


@pytest.mark.parametrize(
    ("answers", "effect", "distance", "never"),
    [
        ({"declare": "attack"}, "cannot_act", 5, HandBegan),
        ({"declare": "sucker_punch"}, "cannot_act", 5, Ambushed),
        ({"close": "advance"}, "cannot_move", 20, Moved),
        ({"close": "move"}, "cannot_move", 20, Moved),
    ],
)
def test_a_condition_stops_what_was_just_chosen(
    scripted, afflicting, answers, effect, distance, never
):
    rules = afflicting("ansa", effect, *answers.values())
    story = scripted(rules, {"Ansa": answers}, encounter=duel(NOVICE, IDLE, distance=distance))
    assert story.of(Afflicted) and not story.of(never)


@pytest.mark.parametrize("bet", ["raise_wager", "withdraw"])
def test_one_stunned_as_it_bets_holds_instead(scripted, afflicting, bet):
    table = {"gm": SHARED, "Ansa": {"wager": 2, "bet": ["hold"] * 3}, "Brand": {"bet": bet}}
    story = scripted(afflicting("brand", "cannot_act", bet), table, encounter=duel(NOVICE, NOVICE))
    assert [(each.bet, each.wager) for each in story.of(Wagered)] == [("open", 2), ("match", 2)]
    assert not story.of(Moved)


@pytest.mark.parametrize(
    ("brand", "weapon"), [({}, "sabre"), ({"attacks": "claw (1d3), bite (1d4)"}, "claw and bite")]
)
def test_a_hit_is_reported_with_its_row_or_its_attacks(scripted, house_rule, brand, weapon):
    table = {"gm": SHARED, "Brand": {"hand": "As"}, "Ansa": {"hand": "3c"}}
    rules = f"versus+{house_rule('tell', TELL_HITS)}"
    story = scripted(rules, table, encounter=duel(NOVICE, NOVICE | brand))
    assert hits_told(story) == [f"hit: {weapon}"]


def test_a_blow_that_a_house_rule_turns_aside_is_no_hit(scripted, house_rule):
    body = TELL_HITS + '    rules.disable("versus.deal_damage")\n'
    rules = f"versus+{house_rule('tell', body)}"
    assert not hits_told(scripted(rules, BRAND_HAS_ACES, encounter=duel(NOVICE, NOVICE)))


def test_one_felled_by_a_hits_aftermath_still_lands_its_own_blow(scripted, house_rule):
    body = "@rules.on_hit()\ndef slay(fight, hit):\n    fight.hurt(hit.target, 99)"
    cast = [("Ansa", "red", 0), ("Brand", "blue", 1), ("Cole", "red", 2)]
    encounter = {
        "combatants": [NOVICE | {"name": n, "side": side, "at": [x, 0]} for n, side, x in cast]
    }
    table = {
        "gm": SHARED | {"order": "ansa cole brand"},
        "Ansa": {"hand": "As"},
        "Brand": {"hand": "9s"},
        "Cole": {"hand": "3c"},
    }
    story = scripted(f"versus+{house_rule('slay', body)}", table, encounter=encounter)
    assert [each.who for each in story.of(Fell)] == ["brand", "cole"]


def test_one_who_flees_from_a_hand_leaves_its_wager(scripted, house_rule):
    body = """
        from affray_versus import Shared
        @rules.on(Shared)
        def bolt(fight, event):
            fight.flee(fight["brand"])
    """
    story = scripted(f"versus+{house_rule('bolt', body)}", {}, encounter=duel(NOVICE, NOVICE))
    assert [each.who for each in story.of(Fled)] == ["brand"]
    assert [(each.who, each.amount) for each in story.of(Refunded)] == [("ansa", 7)]
    assert (story["Brand"].blood, story["Brand"].sweat) == (45, 35 - 1 - 7)
