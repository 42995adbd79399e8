"""What the tactics choose, and that their fights close."""

import pytest

import affray
from affray_melee_phase import Defended, Hit, Missed, hexes_apart
from support import duel

RULES = "melee-phase"
RED_FIRST = {"gm": {"first_active": 1}}
MISS = {"attack": [1, 1]}
FIGHTERS = ["standard", "aggressive"]


def fighter(name, side, at, weapon="mace", **keys):
    return {"name": name, "side": side, "at": at, "weapon": weapon} | keys


@pytest.mark.parametrize("tactic", FIGHTERS)
@pytest.mark.parametrize(("weapon", "hexes"), [("unarmed", 0), ("spear", 2), ("pike", 3)])
def test_closing_ends_at_optimal_reach(scripted, tactic, weapon, hexes):
    encounter = duel({"weapon": weapon, "tactic": tactic}, {"tactic": "defensive"}, distance=25)
    story = scripted(RULES, RED_FIRST, encounter=encounter)
    assert hexes_apart(story["Ansa"].at, story["Brand"].at) == hexes


@pytest.mark.parametrize("tactic", FIGHTERS)
def test_a_way_is_found_round_a_long_wall_past_a_foe_who_is_walled_in(tactic):
    rows = [".#.#.", ".###.", *[".#..."] * 20, "....."]
    combatants = [
        fighter("Ansa", "red", [0, 0], tactic=tactic, skill="master"),
        fighter("Hermit", "blue", [2, 0], tactic="defensive"),
        fighter("Brand", "blue", [4, 0], tactic="defensive", skill="novice"),
    ]
    encounter = {"field": {"map": "\n".join(rows)}, "combatants": combatants, "max_rounds": 40}
    story = affray.run(encounter, RULES, seed=0)
    assert (story["Brand"].standing, story["Hermit"].standing) == (False, True)


@pytest.mark.parametrize(
    ("tactic", "facing", "bonus"),
    [("standard", "east", 3), ("standard", "west", 3 - 1), ("aggressive", "east", 3 - 1)],
)
def test_only_standard_steps_back_when_its_weapon_is_too_long(scripted, tactic, facing, bonus):
    # The step draws no attack only while the spear points the other way.
    spear = {"weapon": "spear", RULES: {"facing": facing}}
    encounter = duel({"weapon": "halberd", "tactic": tactic}, spear)
    story = scripted(RULES, RED_FIRST | {"Ansa": MISS, "Brand": MISS}, encounter=encounter)
    assert [miss.bonus.total for miss in story.of(Missed) if miss.who == "ansa"] == [bonus]


@pytest.mark.parametrize(("tactic", "at"), [("standard", (2, 0)), ("aggressive", (0, 0))])
def test_only_standard_walks_behind_a_dazed_foe(scripted, tactic, at):
    script = RED_FIRST | {"correct": {"Brand": {"dazed": True}}, "Ansa": MISS}
    story = scripted(RULES, script, encounter=duel({"weapon": "mace", "tactic": tactic}))
    assert story["Ansa"].at == at


@pytest.mark.parametrize(("tactic", "defenders"), [("standard", ["brand"]), ("aggressive", [])])
def test_only_standard_defends_against_two_while_a_friend_strikes(scripted, tactic, defenders):
    combatants = [
        fighter("Ansa", "red", [0, 0]),
        fighter("Cass", "red", [0, 1]),
        fighter("Brand", "blue", [1, 0], tactic=tactic),
        fighter("Dirk", "blue", [-1, 0]),
    ]
    script = RED_FIRST | {"Ansa": {"target": "Brand"}}
    story = scripted(RULES, script, encounter={"combatants": combatants})
    assert [event.who for event in story.of(Defended)] == defenders


def test_standard_rolls_its_heaviest_blow_first(scripted):
    combatants = [
        fighter("Ansa", "red", [0, 0], "dagger"),
        fighter("Cass", "red", [0, 1], "long sword"),
        fighter("Brand", "blue", [1, 0], tactic="defensive"),
    ]
    story = scripted(RULES, {"Ansa": MISS, "Cass": MISS}, encounter={"combatants": combatants})
    assert [miss.who for miss in story.of(Missed)] == ["cass", "ansa"]


def test_defensive_never_attacks_whatever_is_done_around_it():
    crowd = {"count": 4, "weapon": "spear"}
    encounter = duel(crowd | {"tactic": "random"}, crowd | {"tactic": "defensive"}, max_rounds=10)
    stories = [affray.run(encounter, f"{RULES}+cleave", seed=seed) for seed in range(8)]
    sides = {story.board[e.who].side for story in stories for e in story.of(Hit) + story.of(Missed)}
    assert sides == {"red"}


def test_pikes_is_a_contest():
    (result,) = affray.compare("pikes", RULES, fights=100, seed=1, workers=1).results
    assert min(result.wins.values()) >= 30
