"""Policies, dials, and the search for better play."""

import json
from pathlib import Path

import pytest

import affray
from affray import Declared, InputError
from affray.fights.run import set_stage
from affray.study import tuning
from affray.study.running.workers import open_workers
from affray.study.tuning import races
from affray.study.tuning.candidates import Habits
from support import FIXTURES, SKIRMISH, duel

pytestmark = pytest.mark.slow

# A game of one round. Red wins on a d10 at or under its chance, which each bold choice changes.
GAMBLE = """
    bonus = rules.option("bonus", 3)
    nerve = rules.dial("nerve", 0, "Stand this close.", tries=[1, 2])

    @rules.tactic("standard", "distance")
    def stand(view, question):
        return view.dial(nerve) / 2

    @rules.replace(PHASE)
    def gamble(fight):
        ansa, brand = fight["ansa"], fight["brand"]
        dares = fight.ask(ansa, Confirm("Dare?", default=False, id="dare"))
        chance = 4 + fight.option(bonus) * dares
        chance += 2 * (fight.ask(ansa, Choice("How close?", [0.0, 0.5, 1.0], id="distance")) == 1)
        fight.ask(brand, Confirm("Blink?", default=False, id="blink"))
        fight.emit(Fell((brand if fight.roll(ansa, "1d10", "luck") <= chance else ansa).id))
"""
SWORD = {"weapon": "long sword", "hp": 20}


@pytest.fixture
def gamble(house_rule):
    (phase,) = (each.id for each in affray.outline(SKIRMISH).round if each.kind == "phase")
    return f"{SKIRMISH}+{house_rule('gamble', GAMBLE.replace('PHASE', repr(phase)))}"


def test_tune_finds_a_dominant_choice_and_a_dial_and_saves_them(gamble, cli, write):
    encounter = write("duel.json", json.dumps(duel()))
    arguments = ["tune", encounter, "--rules", gamble, "--seed", 1, "--workers", 1]
    data = cli(*arguments, "--save", "better.toml", "--json").json
    red, blue = data["sides"]["red"], data["sides"]["blue"]
    assert [each["says"] for each in red["changes"]] == [
        'Answer yes to "Dare?" whenever you can',
        "Stand this close: 2, not 0",
    ]
    assert red["gain"]["low"] < 0.5 < red["gain"]["high"]
    assert [each["kind"] for each in red["choices"] + blue["choices"]] == ["dominant", "unclear"]
    assert (blue["changes"], blue["gain"]) == ([], {"estimate": 0, "low": 0, "high": 0})
    saved = affray.compare(encounter, f"{gamble}+./better.toml", fights=400, seed=2, workers=1)
    for rate in (saved.results[0].win_rates["red"].estimate, data["after"]["wins"]["red"] / 1500):
        assert rate == pytest.approx(0.9, abs=0.05)
    kept = Path("better.toml").read_text()
    assert cli(*arguments, "--save", "better.toml").status == 2
    assert Path("better.toml").read_text() == kept


def test_tune_rejects_a_trap_and_gives_one_answer_whatever_the_workers(gamble):
    alone, shared = (
        affray.tune(duel(), f"{gamble}(bonus=-3)", side="red", seed=1, workers=n) for n in (1, 2)
    )
    assert alone == shared
    assert [each.dial for each in alone.sides["red"].changes] == ["gamble.nerve"]
    (choice,) = alone.sides["red"].choices
    assert choice.kind == "trap" and choice.worth.low < -0.3 < choice.worth.high


def test_a_choice_that_only_reshuffles_luck_is_seldom_called_a_gain(house_rule):
    (phase,) = (each.id for each in affray.outline(SKIRMISH).round if each.kind == "phase")
    body = f"""
        @rules.replace({phase!r})
        def toss(fight):
            coin = fight.ask(fight["ansa"], Choice("Which coin?", list("abc")))
            fight.emit(Fell("ansa" if fight.roll(fight["ansa"], "1d2", coin) == 1 else "brand"))
    """
    spec = f"{SKIRMISH}+{house_rule('toss', body)}"
    found = [affray.tune(duel(), spec, side="red", seed=seed, workers=1) for seed in range(20)]
    assert all(each.sides["red"].tried for each in found)
    assert sum(bool(each.sides["red"].changes) for each in found) <= 1


@pytest.fixture
def short_heats(monkeypatch):
    """A fraction of the fights. tests/benchmarks/tuning.py runs these cases in full."""
    monkeypatch.setattr(races, "_HEATS", ((10, 2), (100, 1)))
    monkeypatch.setattr(tuning, "_FRESH_FIGHTS", 100)
    monkeypatch.setattr(tuning, "_FIGHTS_PER_CHOICE", 200)


@pytest.mark.parametrize(
    ("fight", "options", "kind"),
    [
        ("odds/d3-plain", "hit=4, exposed=1", "dominant"),
        ("odds/d3-plain", "hit=0, exposed=6", "trap"),
        ("mirrors/swords-1", "hit=2, exposed=2", "unclear"),  # It helps a twin just as much.
    ],
)
def test_a_stance_in_d3_is_taken_only_when_it_pays(short_heats, fight, options, kind):
    spec = f'd3+"{FIXTURES / "cases" / "stance.py"}"({options})'
    found = affray.tune(FIXTURES / f"{fight}.toml", spec, side="red", seed=1, workers=1)
    red = found.sides["red"]
    assert [each.kind for each in red.choices] == [kind]
    assert bool(red.changes) == (kind == "dominant")
    assert all("Press the attack" in each.says for each in red.changes)


def test_from_the_releases_thresholds_withdrawing_sooner_wins_its_race(monkeypatch):
    monkeypatch.setattr(races, "_HEATS", ((150, 1),))
    spec = f'versus+"{FIXTURES / "cases" / "release-thresholds.toml"}"'
    stage = set_stage(affray.load_encounter(FIXTURES / "mirrors" / "swords-2.toml"), spec)
    changes = Habits(stage, "red", 1).changes()
    runners = [
        each for each in changes if each.dial == "versus.hopeless" and each.value in (0.15, 0.5)
    ]
    with open_workers(1, None) as pool:
        best, _ = races.Track(stage, spec, 1, pool, lambda fought: None).race("red", [], runners)
    assert best.value > 0.26


def answers(rules, question, encounter):
    stories = [affray.run(encounter, rules, seed=seed) for seed in range(4)]
    asked = [each for story in stories for each in story.of(Declared) if each.question == question]
    return {(each.who, each.answer) for each in asked}


def test_a_policy_binds_its_side_alone_and_leaves_the_rest_to_the_tactic(write):
    encounter = duel(SWORD, SWORD, distance=30)
    rule = write("calm.toml", 'policies = [{side = "RED", question = "declare", avoid = "charge"}]')
    assert ("ansa", "charge") in answers("d3", "declare", encounter)
    calm = answers(f"d3+{rule}", "declare", encounter)
    assert ("ansa", "charge") not in calm and ("brand", "charge") in calm


def test_a_policy_waits_for_its_situation(write, house_rule):
    body = """
        @rules.phase_per_combatant()
        def ask(fight, who):
            said = fight.ask(who, Confirm("Yelp?", default=False, id="yelp"))
            fight.note(who, f"{said} {2 * who.hp <= who.max_hp}")
    """
    rule = write("yelp.toml", 'policies = [{question = "yelp", choose = true, when = "hurt"}]')
    story = affray.run(duel(SWORD, SWORD), f"d3+{house_rule('asks', body)}+{rule}", seed=1)
    assert {each.text for each in story.of(affray.Noted)} == {"True True", "False False"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('policies = [{question = "declare"}]', "just one of choose, avoid and pick"),
        ('policies = [{question = "declare", choose = "chrage"}]', "no action 'chrage'.*charge"),
        ('policies = [{question = "declare", avoid = "charge", side = "rde"}]', "no side 'rde'"),
        ('policies = [{question = "declare", avoid = "charge", when = "sad"}]', "hurt"),
    ],
)
def test_a_faulty_policy_is_refused_with_its_place(write, text, message):
    with pytest.raises(InputError, match=rf"(?s)bad\.toml.*{message}"):
        affray.run(duel(), f"d3+{write('bad.toml', text)}")
