"""Each reading of a ruling makes the difference that it describes."""

import pytest

import affray
from affray_melee_phase import AttackDrawn, GroupPicked, Held, Hit, Missed, TurnBegan
from affray_melee_phase.events.attacks import Strayed
from support import duel

RULES = "melee-phase"
RED_FIRST = {"gm": {"first_active": 1}}
MISS = {"attack": [1, 1]}
MACE = {"weapon": "mace"}
IDLE = {"tactic": "defensive", RULES: {"actions": 0}}


def fighter(name, side, at, weapon="mace", **keys):
    return {"name": name, "side": side, "at": at, "weapon": weapon} | keys


@pytest.mark.parametrize(
    ("arc", "facing", "attacks"),
    [
        ("front", "northwest", 1), ("front", "northeast", 0), ("wide", "northeast", 1),
        ("wide", "east", 0), ("all", "east", 1),
    ],
)  # fmt: skip
def test_zone_arc(scripted, arc, facing, attacks):
    script = RED_FIRST | {"Ansa": {"movement": "move", "move_to": "-3,0"}}
    encounter = duel(MACE, MACE | {RULES: {"facing": facing}})
    story = scripted(f"{RULES}(zone_arc={arc})", script, encounter=encounter)
    assert len(story.of(AttackDrawn)) == attacks


@pytest.mark.parametrize(
    ("reading", "weapon", "groups"), [("off", "mace", 0), ("on", "mace", 1), ("on", "unarmed", 0)]
)
def test_engage_one_short(scripted, reading, weapon, groups):
    still = {"tactic": "defensive"}
    encounter = duel(MACE | still, {"weapon": weapon} | still, distance=10)
    story = scripted(f"{RULES}(engage_one_short={reading})", RED_FIRST, encounter=encounter)
    assert len(story.of(GroupPicked)) == groups


@pytest.mark.parametrize(("reading", "listed"), [("on", "offered"), ("off", "barred")])
def test_holding(scripted, reading, listed):
    script = {"expect": {listed: {"Ansa": {"melee_action": ["hold"]}}}}
    scripted(f"{RULES}(holding={reading})", script, encounter=duel(MACE, IDLE))


@pytest.mark.parametrize(("reading", "defenses"), [("round", [5, 3]), ("turn", [5, 5])])
def test_defend_lasts(scripted, reading, defenses):
    encounter = duel(MACE | {RULES: {"actions": 2}}, MACE | {"tactic": "defensive"})
    script = {"Ansa": {"attack": [1, 1, 1, 1]}}
    story = scripted(f"{RULES}(defend_lasts={reading})", script, encounter=encounter)
    assert [miss.defense.total for miss in story.of(Missed)] == defenses


@pytest.mark.parametrize(("hexes", "listed"), [(1, "barred"), (2, "barred"), (3, "offered")])
def test_short_move(scripted, hexes, listed):
    script = {
        "Ansa": {"melee_action": "maneuver", "maneuver_to": f"-{hexes},0"},
        "expect": {listed: {"Ansa": {"maneuver_to": [f"-{min(hexes + 1, 3)},0"]}}},
    }
    story = scripted(f"{RULES}(short_move={hexes})", script, encounter=duel(MACE, IDLE))
    assert story["Ansa"].at == (-hexes, 0)


@pytest.mark.parametrize(("reading", "at", "attacks"), [("foe", (2, 0), 0), ("hex", (1, 0), 1)])
def test_new_zone(scripted, reading, at, attacks):
    encounter = duel(MACE | {"tactic": "aggressive"}, {"weapon": "pike"}, distance=15)
    script = RED_FIRST | {"Brand": {"melee_action": "hold"}}
    story = scripted(f"{RULES}(new_zone={reading})", script, encounter=encounter)
    assert (story["Ansa"].at, len(story.of(AttackDrawn))) == (at, attacks)


@pytest.mark.parametrize(
    ("reading", "actions", "attacks", "left"), [("off", 1, 1, 1), ("on", 1, 1, 0), ("on", 0, 0, 0)]
)
def test_free_attack_costs(scripted, reading, actions, attacks, left):
    script = RED_FIRST | {"Ansa": {"movement": "move", "move_to": "-3,0"}}
    encounter = duel(MACE | {RULES: {"stamina": 50}}, MACE | {RULES: {"actions": actions}})
    story = scripted(f"{RULES}(free_attack_costs={reading})", script, encounter=encounter)
    assert (len(story.of(AttackDrawn)), story["Brand"].actions_left) == (attacks, left)


@pytest.mark.parametrize(("reading", "strays"), [("on", 1), ("off", 0)])
def test_stray_blows(scripted, reading, strays):
    combatants = [
        fighter("Ansa", "red", [0, 0], "spear"),
        fighter("Cass", "red", [0, 1], **IDLE),
        fighter("Dirk", "red", [-1, 1], **IDLE),
        fighter("Brand", "blue", [0, 2], **IDLE),
    ]
    script, encounter = {"Ansa": {"attack": [3, 4]}}, {"combatants": combatants}
    story = scripted(f"{RULES}(stray_blows={reading})", script, encounter=encounter)
    assert len(story.of(Strayed)) == strays


def piled_on(scripted, options, *turns):
    """Ansa enters Close Quarters with Brand, and then Cass, who is outside, does as scripted."""
    combatants = [
        fighter("Ansa", "red", [0, 0], tactic="defensive"),
        fighter("Cass", "red", [2, 0], tactic="defensive"),
        fighter("Brand", "blue", [1, 0], **IDLE, skill="master"),
    ]
    enter = RED_FIRST | {"Ansa": {"melee_action": "maneuver", "maneuver_to": "1,0"}}
    return scripted(f"{RULES}({options})", enter, *turns, encounter={"combatants": combatants})


GRAPPLE = {"Cass": {"melee_action": "grapple", "grapple": [6, 6]}}


@pytest.mark.parametrize(("reading", "defense"), [("vigor", 2), ("evasion", 2 + 3), ("zero", 0)])
def test_outside_defense(scripted, reading, defense):
    attack = {"Cass": {"melee_action": "attack"} | MISS}
    (blow,) = piled_on(scripted, f"outside_defense={reading}", attack).of(Hit | Missed)
    assert blow.defense.total == defense


@pytest.mark.parametrize("penalty", [1, 2, 4])
def test_held_penalty(scripted, penalty):
    attack = {"Ansa": {"melee_action": "attack"} | MISS}
    (miss,) = piled_on(scripted, f"held_penalty={penalty}", GRAPPLE, attack).of(Missed)
    assert miss.defense.total == 2 + 3 - penalty


@pytest.mark.parametrize("turns", [1, 2])
def test_grapple_turns(scripted, turns):
    (held,) = piled_on(scripted, f"grapple_turns={turns}", GRAPPLE).of(Held)
    assert held.through == 2 + turns


def test_a_grapple_may_daze_instead(scripted):
    story = piled_on(scripted, "grapple_effect=daze", GRAPPLE | {"Brand": {"recovery": [1, 1]}})
    assert story["Brand"].dazed
    assert story.of(Held) == []


@pytest.mark.parametrize(
    ("reading", "actors"), [("turn", ["brand"]), ("initiative", ["brand", "ansa"])]
)
def test_surprise_costs(scripted, reading, actors):
    encounter = duel(MACE | {"surprised": True}, MACE)
    story = scripted(f"{RULES}(surprise_costs={reading})", {"Brand": MISS}, encounter=encounter)
    assert story.of(TurnBegan)[0].active == "blue"
    assert [e.who for e in story.of(affray.Declared) if e.question == "melee_action"] == actors
