"""Conditions, kinds of harm and each plugin's own names mean the same in every rule set."""

import pytest

import affray
from affray import Afflicted, Counted, Fell, Harmed, Noted, Relieved, Resisted
from support import RULESETS, duel

pytestmark = pytest.mark.parametrize("rules", RULESETS)
SWORD = {"weapon": "long sword", "tactic": "aggressive"}
BEGIN = "\n@rules.opening()\ndef begin(fight):\n    a, b = fight.combatants\n    "


def notes(story):
    return [each.text for each in story.of(Noted)]


@pytest.mark.parametrize("tactic", ["aggressive", "defensive", "random"])
def test_every_tactic_escapes_on_a_side_that_lacks_the_rule(rules, tactic, house_rule):
    body = """held = rules.condition("held", cannot_act=True, escape=lambda f, who: f.round == 2,
        on_end=lambda f, who: f.note(who, "Free."))"""
    rule = house_rule("t", f"{body}{BEGIN}fight.afflict(a, held, by=b)")
    encounter = duel({"tactic": tactic}, {"tactic": "defensive"}, distance=200, max_rounds=3)
    story = affray.run(encounter, f"{rules}+{rule}", seed=1)
    assert [each.round for each in story.of(Relieved)] == [2]
    assert notes(story).count("Free.") == 1


def test_a_hold_ends_with_its_giver_who_falls_once(rules, house_rule):
    body = "from affray import Fell\nheld = rules.condition('held', ends_with_giver=True)"
    deeds = "fight.afflict(a, held, by=b); fight.hurt(b, 99); fight.emit(Fell(b.id))"
    story = affray.run(
        duel(SWORD, SWORD), f"{rules}+{house_rule('t', body + BEGIN + deeds)}", seed=1
    )
    assert [type(each) for each in story.of(Afflicted | Fell | Relieved)] == [
        Afflicted,
        Fell,
        Relieved,
    ]


def test_a_bonus_is_the_holders_alone(rules, house_rule):
    body = "from affray import DEFENSE, Swing\nwary = rules.condition('wary', defense=3)"
    deeds = "fight.afflict(a, wary)\n    for x, y in (a, b), (b, a):\n        "
    deeds += "fight.note(a, str(fight.value(DEFENSE, Swing(x, y, x.id)).total))"
    story = affray.run(
        duel(SWORD, SWORD, max_rounds=1), f"{rules}+{house_rule('t', body + BEGIN + deeds)}", seed=1
    )
    assert notes(story)[:2] == ["0", "3"]


def test_two_plugins_do_not_share_a_name(rules, house_rule):
    body = f"uses, sore = rules.counter('uses'), rules.condition('sore'){BEGIN}"
    body += "fight.spend(a, uses); fight.afflict(a, sore)"
    spec = f"{rules}+{house_rule('one', body)}+{house_rule('two', body)}"
    story = affray.run(duel(SWORD, SWORD, max_rounds=1), spec, seed=1)
    assert [each.plugin for each in story.of(Counted | Afflicted)] == ["one", "one", "two", "two"]


def test_harm_has_kinds_and_a_source(rules, house_rule):
    body = """from affray import times
rules.on("affray.harmed")(lambda fight, event: None)
@rules.modifier("HARM")
def fireproof(fight, harm):
    return times(0, "fireproof") if "fire" in harm.kinds else None"""
    rule = house_rule("t", f"{body}{BEGIN}fight.hurt(b, 5, kind='fire', by=a)")
    silver = SWORD | {"weapon": "silver dagger", "skill": "master"}
    story = affray.run(duel(silver, {"tactic": "aggressive"}), f"{rules}+{rule}", seed=1)
    assert [each.text.partition(" takes ")[2] for each in story.of(Resisted)] == [
        "none instead of 5 (fireproof)."
    ]
    done = {each.kinds for each in story.of(Harmed) if each.by == "ansa"}
    assert done == {("edged", "piercing", "silver")}


def test_a_trigger_may_be_on_several_events(rules, house_rule):
    body = """from affray import Afflicted, Fell, Fled
late = rules.condition("late")
@rules.on(Afflicted)
@rules.on(Fell | Fled)
def heard(fight, event):
    fight.note(fight[event.who], event.type)"""
    rule = house_rule("t", f"{body}{BEGIN}fight.hurt(b, 99); fight.afflict(b, late)")
    story = affray.run(duel(SWORD, SWORD), f"{rules}+{rule}", seed=1)
    assert notes(story)[-2:] == ["affray.fell", "affray.afflicted"]
