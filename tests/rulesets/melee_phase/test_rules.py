"""Tables of boundaries, the sheet, and the timing of other plugins' actions."""

from random import Random

import pytest

import affray
import affray.testing
from affray_melee_phase import Announced, Hit, Missed, StepBegan, hexes_apart
from affray_melee_phase.routes import destinations, path_to
from support import duel

RULES = "melee-phase"
MACE = {"weapon": "mace"}
IDLE = {"tactic": "defensive", RULES: {"actions": 0}}


def character(**keys):
    return affray.run(duel(keys, max_rounds=1), RULES, seed=0)["Ansa"]


@pytest.mark.parametrize(
    ("damage", "before", "after"),
    [
        (-2, {}, (False, 0, True)),
        (0, {"dazed": True}, (True, 0, True)),
        (1, {}, (True, 0, True)),
        (3, {}, (True, 0, True)),
        (4, {}, (True, 1, True)),
        (6, {}, (True, 1, True)),
        (7, {}, (False, 2, False)),
        (1, {"dazed": True}, (True, 1, True)),
        (6, {"dazed": True}, (True, 1, True)),
        (3, {"wounds": 1}, (True, 1, True)),
        (4, {"wounds": 1}, (True, 2, False)),
    ],
)
def test_what_damage_does(scripted, damage, before, after):
    # The attack DR leaves a Result of 1 and the damage DR is 0, so the weapon's damage is all.
    rolls = {"attack": [4, 4 - len(before)], "damage": [3, 4]}
    encounter = duel(
        MACE | {"tactic": "aggressive", RULES: {"damage": damage}},
        {"tactic": "defensive", RULES: {"actions": 0, "morale": -20}},
    )
    story = scripted(RULES, {"correct": {"Brand": before}, "Ansa": rolls}, encounter=encounter)
    assert story.of(Hit)[0].damage.total == damage
    assert (story["Brand"].dazed, story["Brand"].wounds, story["Brand"].standing) == after


@pytest.mark.parametrize(
    ("score", "rating"), [(3, 1), (7, 1), (8, 2), (13, 2), (14, 3), (17, 3), (18, 4)]
)
def test_vigor_and_finesse(score, rating):
    assert character(strength=score).vigor == character(dexterity=score).finesse == rating


@pytest.mark.parametrize(
    ("skill", "expected"),
    [
        ("novice", (0, 0, 0, 2, 1)),
        ("trained", (1, 1, 1, 2, 1)),
        ("veteran", (2, 2, 3, 3, 1)),
        ("master", (3, 3, 6, 3, 2)),
    ],
)
def test_training(skill, expected):
    who = character(skill=skill)
    assert (who.skill, who.evasion, who.level, who.morale, who.actions) == expected


@pytest.mark.parametrize(
    ("weapon", "expected"),
    [
        ("unarmed", (0, None, 0, 0, 0)),
        ("dagger", (1, 0, 1, 0, 0)),
        ("long sword", (1, None, 3, 1, 0)),
        ("mace", (1, None, 2, 0, 1)),
        ("spear", (2, 1, 2, 0, 0)),
        ("halberd", (2, None, 4, 0, 0)),
        ("pike", (3, None, 2, 0, 0)),
    ],
)
def test_the_weapons_that_anchor_the_table(weapon, expected):
    who = character(weapon=weapon)
    assert (who.reach, who.alt_reach, who.damage, who.defense, who.ap) == expected


def test_an_override_changes_only_itself_but_reach_drops_the_alternative():
    given = {"skill": 5, "protection": 0, "reach": 3}
    who = character(weapon="spear", armor="plate", **{RULES: given})
    assert (who.skill, who.evasion, who.protection, who.helmet) == (5, 1, 0, 2)
    assert (who.reach, who.alt_reach) == (3, None)


def test_an_alternative_reach_must_be_the_shorter():
    with pytest.raises(affray.InputError, match=r"alt_reach.*less than the Reach, which is 1"):
        character(weapon="mace", **{RULES: {"alt_reach": 1}})


def test_a_third_side_is_refused():
    encounter = duel()
    encounter["combatants"].append({"name": "Cass", "side": "green"})
    with pytest.raises(affray.CannotStageError, match=r"two sides.*has 3: red, blue, green"):
        affray.run(encounter, RULES)


def test_a_given_facing_holds_until_its_owner_declares(scripted):
    encounter = duel(MACE, {"surprised": True, RULES: {"facing": "east"}})
    (miss,) = scripted(RULES, {"Ansa": {"attack": [1, 1]}}, encounter=encounter).of(Missed)
    assert miss.bonus.total == 2 + 1 + 3


def test_the_passive_side_is_told_what_the_active_has_declared_before_it_answers(scripted):
    places = {"Ansa": [0, 0], "Cass": [0, 1], "Dirk": [0, -1]}
    reds = [MACE | {"name": name, "side": "red", "at": at} for name, at in places.items()]
    encounter = {"combatants": [*reds, {"name": "Brand", "side": "blue", "at": [1, 0]}]}
    script = {"gm": {"first_active": 1}, "Dirk": {"melee_action": "maneuver"}}
    story = scripted(RULES, script, encounter=encounter)
    (told,) = story.of(Announced)
    assert told.text == "Ansa and Cass will attack Brand; Dirk will maneuver."
    assert not told.minor
    answers = [event for event in story.of(affray.Declared) if event.question == "melee_action"]
    assert [event.who for event in answers if event.seq > told.seq] == ["brand"]


def test_nothing_is_announced_to_a_side_that_cannot_answer(scripted):
    story = scripted(RULES, {"gm": {"first_active": 1}}, encounter=duel(MACE, IDLE))
    assert story.of(Announced) == []


def test_a_maneuver_that_goes_nowhere_is_told(scripted):
    script = {"Ansa": {"melee_action": "maneuver", "maneuver_to": "0,0"}}
    story = scripted(RULES, script, encounter=duel(MACE, IDLE))
    assert [note.text for note in story.of(affray.Noted)] == ["Ansa stays put."]


def test_groups_too_far_apart_to_meet_need_no_order():
    def asked(gap):
        combatants = [
            {"name": f"{side} {row}", "side": side, "at": [column, row], "tactic": "defensive"}
            for row in (0, gap)
            for column, side in enumerate(("red", "blue"))
        ]
        story = affray.run({"combatants": combatants, "max_rounds": 1}, RULES, seed=0)
        return "next_group" in [event.question for event in story.of(affray.Declared)]

    # Two Short Moves and a Zone of Control span five hexes.
    assert (asked(5), asked(6)) == (True, False)


SPECIAL = """
from affray import hookimpl
from affray_melee_phase import melee_action

@hookimpl
def affray_register_rules(rules):
    @rules.action(melee_action, {})
    def special(fight, act):
        fight.note(act.actor, "Special.")
"""


def when_resolved(tmp_path, arguments):
    """The last step to begin before a halberdier's special action, against a mace's Maneuver."""
    (tmp_path / "special.py").write_text(SPECIAL.format(arguments))
    script = {
        "gm": {"first_active": 4},
        "Ansa": {"melee_action": "special"},
        "Brand": {"melee_action": "maneuver", "maneuver_to": "1,2"},
    }
    encounter = duel({"weapon": "halberd"}, MACE)
    story = affray.testing.scripted(
        f"{RULES}+./special.py", script, encounter=encounter, folder=tmp_path
    )
    step = "declaration"
    for event in story.events:
        if isinstance(event, affray.Noted):
            return step
        if isinstance(event, StepBegan | affray.Moved):
            step = getattr(event, "reach", "maneuver")
    return None


@pytest.mark.parametrize(
    ("arguments", "step"),
    [
        ("attack=True", "optimal"),
        ("attack=True, targets=lambda fight, me: fight.foes(me)", "suboptimal"),
        ("attack=True, targets=lambda fight, me: [(2, 0)]", "optimal"),
        ("attack=True, targets=lambda fight, me: [((1, 0), (3, 0))]", "suboptimal"),
        ("attack=True, targets=lambda fight, me: [(fight['brand'], (2, 0))]", "optimal"),
        ("attack=False", "maneuver"),
        ("attack=True, timing='maneuver'", "maneuver"),
        ("timing='suboptimal'", "suboptimal"),
        ("timing='declaration'", "declaration"),
    ],
)
def test_the_timing_of_a_special_action(tmp_path, arguments, step):
    assert when_resolved(tmp_path, arguments) == step


def test_an_unknown_timing_is_refused(tmp_path):
    with pytest.raises(affray.PluginError, match="'soon'; use one of declaration, optimal"):
        when_resolved(tmp_path, "timing='soon'")


def test_a_path_is_found_to_every_destination_and_to_no_other_hex():
    for seed in range(10):
        chance = Random(seed)
        cells = [(x, y) for x in range(9) for y in range(9)]
        walls = set(chance.sample(cells, 16)) - {(4, 4), (7, 4)}
        rows = ["".join(".#"[(x, y) in walls] for x in range(9)) for y in range(9)]
        encounter = duel(
            IDLE | {"at": [4, 4]},
            IDLE | {"at": [7, 4], "weapon": "spear"},
            field={"map": "\n".join(rows)},
            max_rounds=1,
        )
        story = affray.run(encounter, RULES, seed=0)
        board, who = story.board, story["Ansa"]
        paths = {cell: path for cell in cells if (path := path_to(board, who, cell, 5))}
        assert {who.at, *paths} == set(destinations(board, who, 5))
        for path in paths.values():
            assert set(map(hexes_apart, (who.at, *path), path)) == {1}
