"""What a game master expects of powers and monsters, in the games that print none."""

from collections import Counter

import pytest

import affray
from affray import Fell, Loosed
from affray_house.powers.events import Used
from affray_house.traits.draining import Drained
from affray_melee_phase.events.movement import Caught
from affray_versus.events.declarations import Hurried

both = pytest.mark.parametrize("rules", ["melee-phase", "versus"])
HILDE = {"name": "Hilde", "side": "red", "class": "Fighter 4", "hp": 26, "weapon": "long sword"}


def fights(rules, *combatants, count=5, **keys):
    encounter = {"combatants": combatants, **keys}
    return [affray.run(encounter, rules, seed=seed) for seed in range(count)]


def house_rule(folder, body):
    path = folder / "probe.py"
    head = "from affray import *\n@hookimpl\ndef affray_register_rules(rules):\n"
    path.write_text(head + body)
    return path


def test_a_breath_takes_all_of_a_dragons_melee_actions():
    dragon = {"creature": "white dragon", "side": "blue"}
    for story in fights("melee-phase", HILDE | {"hp": 200, "count": 2}, dragon, max_rounds=3):
        assert max(Counter(each.round for each in story.of(Used)).values()) == 1


def test_nobody_shoots_after_a_long_move():
    archer = HILDE | {"sidearms": ["short bow"], "count": 3}
    orcs = {"creature": "orc", "side": "blue", "count": 2}
    for story in fights("versus", archer, orcs, distance=30, count=10):
        hurried = {(each.round, each.who) for each in story.of(Hurried)}
        assert hurried.isdisjoint((each.round, each.who) for each in story.of(Loosed))


@both
def test_an_archer_leaves_the_helpless_for_a_blade(rules, tmp_path):
    lull = house_rule(
        tmp_path,
        "    out = rules.condition('out', helpless=True)\n"
        "    @rules.opening()\n    def lull(fight):\n        fight.afflict(fight['orc'], out)\n",
    )
    archer, orc = HILDE | {"sidearms": ["longbow"]}, {"creature": "orc", "side": "blue"}
    for story in fights(f"{rules}+{lull}", archer, orc, distance=60, count=1):
        assert not story.of(Loosed)
        assert [each.who for each in story.of(Fell)] == ["orc"]


@both
def test_no_healing_gives_back_a_drained_level(rules, tmp_path):
    nurse = house_rule(
        tmp_path,
        "    @rules.phase()\n    def nurse(fight):\n"
        "        fight.heal(fight['hilde'], 99)\n"
        "        fight.note(fight['hilde'], f\"hp {fight.hit_points(fight['hilde']):.0f}\")\n",
    )
    wight = {"name": "Wight", "side": "blue", "hd": 3, "hp": 400, "thac0": 10}
    wight |= {"attacks": "touch (energy drain)", "tactic": "aggressive"}
    seen = set()
    for story in fights(f"{rules}+{nurse}", HILDE | {"tactic": "aggressive"}, wight, count=3):
        assert story.of(Drained)
        seen |= {each.text for each in story.of(affray.Noted) if each.text.startswith("hp ")}
    # Each of her four levels is worth 6 of 26 hit points.
    assert {"hp 20", "hp 14", "hp 8"} <= seen <= {"hp 26", "hp 20", "hp 14", "hp 8", "hp 0"}


@both
def test_one_who_strikes_last_may_fall_before_its_blow_lands(rules):
    def traded_blows(*traits):
        """How often it fells someone in the round that it falls, when any hit fells."""
        frail = {"hp": 1, "hd": 1, "ac": 9, "thac0": 10, "attacks": "bite (4d6)"}
        frail |= {"tactic": "aggressive"}
        reds = frail | {"name": "Red", "side": "red", "count": 2}
        blue = frail | {"name": "Blue", "side": "blue", "traits": traits}
        stories = fights(rules, reds, blue, count=20, max_rounds=1)
        fallen = [{each.who for each in story.of(Fell)} for story in stories]
        return sum("blue" in each and len(each) > 1 for each in fallen)

    assert traded_blows() > 0
    assert traded_blows("strikes last") == 0


@both
def test_a_plain_sword_leaves_the_wight_to_a_magic_one(rules, tmp_path):
    tell = house_rule(
        tmp_path,
        "    @rules.on_attack()\n    def tell(fight, attack):\n"
        "        fight.note(attack.actor, f'{attack.actor.id} swings')\n",
    )
    bors = HILDE | {"name": "Bors", "hp": 200, "class": "Fighter 9", "weapon": "long sword +1"}
    wight = {"creature": "wight", "side": "blue"}
    for story in fights(f"{rules}+{tell}", HILDE, bors, wight, distance=60, count=3):
        said = [each.text for each in story.of(affray.Noted)]
        assert "bors swings" in said
        assert "hilde swings" not in said


def test_one_paralysed_by_a_parting_blow_does_not_get_away(tmp_path):
    probe = house_rule(
        tmp_path,
        "    stuck = rules.condition('stuck', helpless=True)\n"
        "    @rules.on_attack()\n    def stick(fight, attack):\n"
        "        fight.afflict(attack.target, stuck)\n"
        "    @rules.phase_per_combatant(first=True)\n    def bolt(fight, who):\n"
        "        if who.id == 'hilde':\n            fight.flee(who)\n",
    )
    orc = {"creature": "orc", "side": "blue"}
    for story in fights(f"melee-phase+{probe}", HILDE | {"hp": 99}, orc, max_rounds=1, count=2):
        assert story.of(Caught)
        assert not story.of(affray.Fled)
        assert affray.verify(story)
