"""What house rules' hit points, conditions, flight and latecomers come to in this game."""

import pytest

import affray
from affray import Fell, Fled, Moved, Noted
from affray.testing import scripted
from affray_melee_phase import AttackDrawn, Faced, Hit, Interrupted, Missed, Turn
from support import duel

RULES = "melee-phase"
MACE = {"weapon": "mace", "tactic": "aggressive"}
IDLE = {"weapon": "mace", RULES: {"actions": 0}}
LIGHT_HIT = {"attack": [4, 4], "damage": [3, 4]}  # Result 1, and a mace's damage of 2.
MISS = {"attack": [1, 1]}
STUN = """
    stunned = rules.condition("stunned", cannot_act=True)
    lamed = rules.condition("lamed", cannot_move=True)
"""


def each_turn(house_rule, *lines):
    body = "".join(f"\n    {line}" for line in ("ansa = fight['ansa']", *lines))
    return house_rule("deed", f"@rules.phase()\ndef deed(fight):{body}")


def notes(story):
    return [each.text for each in story.of(Noted)]


@pytest.mark.parametrize(
    ("stats", "changes", "wounds", "stamina", "health"),
    [
        ({}, [-3], 0, 0, 5 / 8),
        ({}, [-3, -1], 1, 0, 4 / 8),
        ({}, [-7], 1, 0, 1 / 8),
        ({}, [-7, -1], 2, 0, 0),
        ({}, [-4, 3], 1, 0, 7 / 8),
        ({}, [-4, 3, 1], 0, 0, 1),
        ({}, [-4, 3, -6], 1, 0, 1 / 8),
        ({}, [-1, 99, -4], 1, 0, 4 / 8),
        ({"wounds": 1}, [99], 0, 0, 1),
        ({"stamina": 3}, [-9], 0, 1, 11 / 20),
        ({"stamina": 3}, [-16, 8], 0, 1, 12 / 20),
        ({"stamina": 3}, [-19, 99], 0, 3, 1),
        ({"stamina": 3}, [-20], 2, 0, 0),
        ({"frailty": 1}, [-2], 1, 0, 2 / 4),
        ({"frailty": 2}, [-2], 2, 0, 0),
        ({"frailty": 5}, [-1], 1, 0, 1 / 2),
    ],
)
def test_hit_points_become_stamina_and_wounds(house_rule, stats, changes, wounds, stamina, health):
    calls = [f"fight.{'heal' if each > 0 else 'hurt'}(ansa, {abs(each)})" for each in changes]
    rule = each_turn(house_rule, *calls, "fight.note(ansa, str(fight.health(ansa)))")
    story = affray.run(duel({RULES: stats}, distance=200, max_rounds=1), f"{RULES}+{rule}", seed=1)
    ansa = story["Ansa"]
    assert (ansa.wounds, ansa.stamina, ansa.dazed) == (wounds, stamina, False)
    assert ansa.standing == (health > 0)
    assert float(notes(story)[-1]) == pytest.approx(health)
    assert affray.verify(story)


def test_stamina_lost_to_a_blow_can_be_healed(house_rule):
    rule = each_turn(house_rule, "fight.heal(ansa, 4)")
    encounter = duel(IDLE | {RULES: {"actions": 0, "stamina": 5}}, MACE)
    story = scripted(f"{RULES}+{rule}", {"Brand": LIGHT_HIT}, encounter=encounter)
    assert story["Ansa"].stamina == 5 - 2 + 1


def test_healing_carried_over_is_void_once_the_gm_ends_the_wound(house_rule):
    rule = each_turn(house_rule, "fight.heal(ansa, 3) if fight.round == 1 else fight.hurt(ansa, 4)")
    encounter = duel({RULES: {"wounds": 1}}, distance=200)
    healed = {"correct": {"Ansa": {"wounds": 0}}}
    assert scripted(f"{RULES}+{rule}", {}, healed, encounter=encounter)["Ansa"].wounds == 1


@pytest.mark.parametrize(
    ("gear", "damage", "told"),
    [
        ({"weapon": "mace"}, [3, 4], ["mace"]),
        ({"weapon": "mace"}, [1, 1], []),
        ({"weapon": "longbow", "sidearms": ["mace"]}, [3, 4], ["mace"]),
        ({"hd": 1, "attacks": "bite (1d6)"}, [3, 4], ["bite"]),
        ({"hd": 1, "attacks": "1d6"}, [3, 4], ["attack"]),
    ],
)
def test_a_hit_that_does_damage_is_reported(house_rule, gear, damage, told):
    rule = house_rule("tell", "@rules.on_hit()\ndef tell(f, hit): f.note(hit.actor, hit.weapon)")
    turn = {"Ansa": {"attack": [4, 4], "damage": damage}}
    assert notes(scripted(f"{RULES}+{rule}", turn, encounter=duel(gear, IDLE))) == told


def test_a_potion_is_drunk_with_a_melee_action():
    encounter = duel({"weapon": "mace", RULES: {"wounds": 1}}, IDLE)
    story = scripted(f"{RULES}+potions", {"Ansa": {"potion": 3}}, encounter=encounter)
    assert (story["Ansa"].wounds, story["Ansa"].actions_left) == (0, 0)


@pytest.mark.parametrize("ruling", ["", "(interrupts=no)"])
@pytest.mark.parametrize(
    ("condition", "action", "lost"),
    [("stunned", "attack", True), ("lamed", "attack", False), ("lamed", "maneuver", True)],
)
def test_a_condition_stops_what_was_declared(house_rule, ruling, condition, action, lost):
    body = f"{STUN}\n    @rules.on_hit()\n    def hit(f, hit): f.afflict(hit.target, {condition})"
    # The pike is too long, so it would strike after the mace. Stamina keeps off a Daze.
    encounter = duel(MACE | {"at": [0, 0]}, {"weapon": "pike", "at": [1, 0], RULES: {"stamina": 9}})
    brand = {"melee_action": action} | ({} if lost else MISS)
    turn = {"gm": {"first_active": 1}, "Ansa": LIGHT_HIT, "Brand": brand}
    story = scripted(f"{RULES}{ruling}+{house_rule('stun', body)}", turn, encounter=encounter)
    told = [each.text for each in story.of(Interrupted)]
    assert told == ([f"Brand can no longer {action}."] if lost else [])
    assert len(story.of(Missed)) == (not lost)


@pytest.mark.parametrize("ruling", ["", "(holding=no)"])
def test_the_stunned_neither_turn_nor_strike_at_passers_by(house_rule, ruling):
    encounter = duel(MACE | {"at": [0, 0]}, MACE | {"at": [1, 0]})
    leave = {
        "gm": {"first_active": 1},
        "correct": {"Brand": {"stunned": True}},
        "Ansa": {"movement": "move", "move_to": "0,1", "melee_action": "maneuver"},
    }
    leave["Ansa"]["maneuver_to"] = "1,1"
    spec = f"{RULES}{ruling}+{house_rule('stun', STUN)}"
    story = scripted(spec, leave, {"Ansa": MISS}, encounter=encounter)
    assert [each.to for each in story.of(Moved)] == [(0, 1), (1, 1)]
    assert {each.who for each in story.of(AttackDrawn | Missed | Hit)} == {"ansa"}
    assert [each for each in story.of(Faced) if each.who == "brand" and each.round] == []


@pytest.mark.parametrize(
    ("blow", "end"), [(MISS, Fled), (LIGHT_HIT, Fled), (LIGHT_HIT | {"damage": [6, 6]}, Fell)]
)
def test_one_who_flees_draws_one_free_attack(house_rule, blow, end):
    body = """
        @rules.phase()
        def run(fight): fight.flee(fight["ansa"])
        @rules.on_hit()
        def run_again(fight, hit): fight.flee(hit.target)
    """
    spec = f"{RULES}+{house_rule('run', body)}"
    story = scripted(spec, {"Brand": blow}, encounter=duel(IDLE, IDLE))
    assert len(story.of(AttackDrawn)) == 1
    assert [type(each) for each in story.of(Fled | Fell)] == [end]


def test_a_pike_brought_in_mid_turn_controls_as_far_as_it_reaches(house_rule):
    rule = each_turn(house_rule, "fight.bring_in({'name': 'Cass', 'weapon': 'pike'}, 'blue')")
    story = scripted(f"{RULES}+{rule}", {}, encounter=duel(IDLE, IDLE))
    assert story.board.get(Turn).longest_reach == 3


def test_a_third_side_cannot_be_brought_in(house_rule):
    rule = each_turn(house_rule, "fight.bring_in('wolf', 'green')")
    with pytest.raises(affray.AffrayError, match="green"):
        affray.run(duel(IDLE, IDLE), f"{RULES}+{rule}", seed=1)
