"""The tactic `lookahead`, in toy games whose best play is plain, and in the real rule sets."""

import pytest

import affray
from affray.testing import check
from support import RULESETS, SKIRMISH, duel, sampling_error

pytestmark = pytest.mark.filterwarnings("ignore:the tactic lookahead is slow")
AHEAD = {"tactic": "lookahead"}
TOY = """
from affray import *

toy = Rules("toy")

@toy.phase()
def contest(fight):
    ansa, brand = fight["ansa"], fight["brand"]
    {before}
    call = fight.ask({asked}, Choice("Call?", ["left", "right"]))
    fight.emit(Fell(brand.id if {wins} else ansa.id))

@hookimpl
def affray_describe_ruleset():
    return RuleSet(Combatant, lambda sheet: Combatant())

@hookimpl
def affray_register_rules(rules):
    rules.include(toy)
{more}
"""
DRAW = "(card,) = fight.draw({}, ['left', 'right'], 1, 'card', secret=True)"


@pytest.fixture
def toy(write):
    """A game of one question, whose default is `left`."""

    def toy(wins="call == 'right'", before="", asked="ansa", more=""):
        source = TOY.format(wins=wins, before=before, asked=asked, more=more)
        return "./" + write("toy.py", source)

    return toy


def wins(rules, red=AHEAD, blue=None, fights=20, workers=1):
    found = affray.compare(duel(red, blue), rules, fights=fights, seed=1, workers=workers)
    return found.results[0].wins["red"]


def call_in(story):
    return next(each.answer for each in story.events if isinstance(each, affray.Declared))


@pytest.mark.parametrize("asked", ["ansa", "fight.side('red')"])
def test_it_takes_the_winning_option_where_the_default_loses(toy, asked):
    rules = toy(asked=asked)
    assert wins(rules) == 20
    assert wins(rules, red=None) == 0
    assert wins(rules, red=None, blue=AHEAD) == 0


def test_it_keeps_the_usual_answer_when_no_other_is_better(toy):
    assert call_in(affray.run(duel(AHEAD), toy(wins="True"), seed=1)) == "left"


def test_it_uses_its_own_hidden_card(toy):
    assert wins(toy("call == card", DRAW.format("ansa"))) == 20


def test_its_answer_does_not_depend_on_a_foes_hidden_card(toy):
    rules = toy("call == card", DRAW.format("brand"))
    for seed in range(10):
        calls = set()
        for card in ("left", "right"):
            fight = affray.play(duel(AHEAD), rules, control=[], dice="ask", seed=seed)
            fight.answer(card)
            calls.add(call_in(fight.story))
        assert len(calls) == 1


def test_it_cannot_call_a_coin_that_is_yet_to_be_tossed(toy):
    rules = toy("(call == 'left') == (fight.roll(ansa, '1d2', 'coin') == 1)")
    assert wins(rules, fights=200) / 200 == pytest.approx(0.5, abs=sampling_error(0.5, 200))


def test_it_plays_in_workers_in_odds_and_at_the_table(toy):
    rules = toy()
    assert wins(rules, workers=2) == 20
    fight = affray.play(duel(AHEAD), rules, seed=1)
    assert fight.pending.default == "right"
    assert affray.odds(fight.story, fights=5).wins["red"] == 5
    assert affray.odds(fight.story, round=0, fights=5).wins["red"] == 5
    fight.answer("left")
    assert fight.story.winner == "blue"


def test_observers_do_not_hear_the_imagined_fights(toy, capsys):
    more = "@hookimpl\ndef affray_observe_event(event):\n    print(event.type)"
    story = affray.run(duel(AHEAD), toy(more=more), seed=1)
    assert story.winner == "red"
    assert capsys.readouterr().out.split() == [each.type for each in story.events]


def test_a_plugins_own_tactic_of_that_name_stays_its_own(toy):
    more = "@toy.tactic('lookahead', 'call')\ndef call(view, question):\n    return 'left'"
    assert wins(toy(more=more)) == 0


def test_compare_says_that_it_is_slow(toy):
    with pytest.warns(affray.AffrayWarning, match="lookahead is slow"):
        wins(toy(), fights=1)


@pytest.mark.parametrize("rules", [SKIRMISH, *RULESETS])
def test_its_log_verifies_and_is_the_fight_that_compare_counts(rules):
    frail = {"hp": 3, "weapon": "mace"}
    encounter = duel(frail | AHEAD, frail, max_rounds=4)
    story = affray.run(encounter, rules, seed=2)
    assert affray.verify(story)
    (result,) = affray.compare(encounter, rules, fights=1, seed=2, workers=1).results
    assert result.wins == {side: int(side == story.winner) for side in ("red", "blue")}
    assert result.length.mean == story.rounds


def test_check_accepts_an_encounter_in_which_it_changes_an_answer(toy):
    assert check(toy(), fights=2, encounter=duel(AHEAD)).findings == ()
