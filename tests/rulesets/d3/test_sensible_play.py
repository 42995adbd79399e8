"""`standard` spares its friends and keeps its frail back, and `cautious` leaves when badly hurt."""

import tomllib
from itertools import takewhile
from pathlib import Path

import pytest

import affray
from affray import Fled, RoundBegan
from affray_d3 import Advanced, Attacked, Charged, Damaged, SpellCast, Withdrew
from rulesets.d3.fighters import DOOR, RED_FIRST, attacks, dummy, events, fighter, play

CASES = Path(__file__).parents[3] / "fixtures" / "cases"
FIREBALL = {"damage": "5d6", "radius": 20, "range": 150}
BOLT = {"damage": "1d4", "range": 70, "uses": 2}


def mage(spell=None, hp=4, **keys):
    d3 = {"hp": hp, "spell": spell} if spell else {"hp": hp}
    return fighter("Mage", "red", "standard", d3, weapon="dagger", **keys)


def knight(**keys):
    return fighter("Ansa", "red", "standard", **keys)


def dials(tmp_path, settings):
    path = tmp_path / "dials.toml"
    path.write_text(f'for = "d3"\ndials.red = {{ {settings} }}\n')
    return f'd3+"{path.as_posix()}"'


def blasts(story):
    """The sides of those whom each of the mage's spells hurt."""
    for index, event in enumerate(story.events):
        if isinstance(event, SpellCast):
            after = story.events[index:]
            before_a_blow = takewhile(lambda e: not isinstance(e, Attacked | RoundBegan), after)
            hurt = [e.who for e in before_a_blow if isinstance(e, Damaged) and e.attacker == "mage"]
            yield [story[each].side for each in hurt]


@pytest.mark.parametrize("seed", range(1, 13))
def test_the_mage_does_not_blast_his_party_to_get_at_one_ogre(seed):
    story = affray.run(CASES / "fireball.toml", "d3", seed=seed)
    assert not any("party" in sides for sides in blasts(story))


@pytest.mark.parametrize("seed", range(4))
def test_he_does_blast_foes_who_are_too_far_to_rush_him_and_nobody_charges_in(seed):
    # The fighter could charge 180 feet, and the orcs only 120.
    encounter = tomllib.loads((CASES / "fireball.toml").read_text()) | {"distance": 140}
    encounter["combatants"][3] = {"name": "Orc", "side": "foes", "count": 4, "d3": {"move": 60}}
    assert list(blasts(affray.run(encounter, "d3", seed=seed))) == [["foes"] * 4]


@pytest.mark.parametrize(
    ("foes", "foe_hp", "worth", "casts"),
    [(2, 20, 2, False), (3, 20, 2, True), (3, 1, 2, False), (2, 20, 1, True), (1, 20, 1, False)],
)
def test_a_blast_over_a_friend_must_pay_in_heads_and_in_hit_points(
    tmp_path, foes, foe_hp, worth, casts
):
    story = play(
        mage(FIREBALL, at=[0, 1]),
        fighter("Ansa", "red", "defensive", at=[12, 1]),
        *[fighter(f"Orc{y}", "blue", "defensive", {"hp": foe_hp}, at=[13, y]) for y in range(foes)],
        rules=dials(tmp_path, f"friend_worth = {worth}"),
    )
    assert bool(events(story, SpellCast, "mage")) == casts


@pytest.mark.parametrize("seed", range(1, 13))
def test_on_a_long_field_the_archer_shoots_and_the_mage_does_not_lead(seed):
    # The archer starts 15 feet behind the front, and a longbow carries 210.
    field = tomllib.loads((CASES / "long-field.toml").read_text()) | {"distance": 195}
    story = affray.run(field, "d3", seed=seed)
    assert [each.weapon for each in attacks(story, "archer")[:2]] == ["longbow"] * 2
    fell = [e.round for e in events(story, affray.Fell, "fighter")]
    rushes = events(story, Charged, "mage") + events(story, Advanced, "mage")
    assert all(fell and each.round >= fell[0] for each in rushes)


def test_on_a_long_field_the_mage_casts_from_behind_and_is_never_attacked():
    story = affray.run(CASES / "long-field.toml", "d3", seed=1)
    assert len(events(story, SpellCast, "mage")) == 2
    assert story["Mage"].at[0] < story["Fighter"].at[0]
    assert all(each.target != "mage" for each in attacks(story, "ogre"))


def test_a_caster_comes_just_into_range():
    story = play(mage(BOLT, at=[0, 0]), knight(at=[29, 0]), dummy(at=[30, 0]), rounds=[{}, {}])
    assert story["Mage"].at == (30 - 70 // 5, 0)
    assert [each.round for each in events(story, SpellCast, "mage")] == [2]


@pytest.mark.parametrize(
    ("setting", "charges"), [("frail = 4", False), ("frail = 3", True), ("sturdier = 200", True)]
)
def test_the_frail_leave_the_charge_to_sturdier_friends(tmp_path, setting, charges):
    story = play(mage(), knight(), dummy(), distance=30, rules=dials(tmp_path, setting))
    assert bool(events(story, Charged, "mage")) == charges


def test_a_frail_mob_does_not_hide_behind_its_chief():
    story = play(mage(count=3), knight(), dummy(), distance=30)
    assert any(isinstance(e, Charged) and e.who.startswith("mage") for e in story.events)


def test_the_frail_do_not_wait_for_ever_on_a_friend_who_will_not_fight(tmp_path):
    idler = fighter("Ansa", "red", "defensive")
    story = play(
        mage(), idler, dummy(), distance=30, rounds=[{}] * 3, rules=dials(tmp_path, "shyness = 2")
    )
    assert [each.round for each in events(story, Charged, "mage")] == [3]


def test_an_archer_out_of_range_walks_up_and_shoots():
    archer = knight(weapon="short bow", d3={"sidearms": ["short sword"]})
    story = play(archer, dummy(), distance=200, rounds=[{}, {}])
    assert [each.weapon for each in attacks(story)] == ["short bow"] * 2


@pytest.mark.parametrize(("share", "shoots"), [(0.5, True), (0.7, False)])
def test_a_dial_sets_the_risk_of_a_shot_into_melee(tmp_path, share, shoots):
    story = play(
        knight(weapon="longbow", at=[0, 0]),
        fighter("Bryn", "red", "defensive", at=[9, 0]),
        dummy(at=[10, 0]),
        rules=dials(tmp_path, f"safe_shot = {share}"),
    )
    assert any(each.weapon == "longbow" for each in attacks(story)) == shoots


def test_without_patience_nobody_holds_a_doorway(tmp_path):
    orcs = fighter("Orc", "blue", "defensive", count=3, at=[9, 1])
    story = play(knight(at=[1, 1]), orcs, field=DOOR, rules=dials(tmp_path, "patience = 0"))
    assert story["Ansa"].at[0] > 4


@pytest.mark.parametrize("distance", [5, 30])
@pytest.mark.parametrize(
    ("tactic", "hp", "leaves"),
    [("cautious", 250, True), ("cautious", 251, False), ("standard", 50, False)],
)
def test_cautious_leaves_at_half_health(distance, tactic, hp, leaves):
    hurt = RED_FIRST | {"correct": {"Ansa": {"hp": hp}}}
    ansa = fighter("Ansa", "red", tactic)
    story = play(ansa, dummy(), distance=distance, rounds=[hurt])
    assert bool(events(story, Withdrew, "ansa")) == leaves
    assert bool(events(story, Fled, "ansa")) == leaves


def test_a_cautious_caster_runs_away_from_the_foe_and_not_into_range():
    caster = mage(BOLT, at=[30, 0]) | {"tactic": "cautious"}
    hurt = {"correct": {"Mage": {"hp": 2}}}
    story = play(caster, knight(at=[59, 0]), dummy(at=[60, 0]), rounds=[hurt])
    assert "west" in events(story, Withdrew, "mage")[0].direction


def test_standard_lets_the_last_foe_run():
    # Both move 120 feet, so a pursuer would catch it up after every flight.
    script = RED_FIRST | {"Ansa": {"declare": "flee"}, "correct": {"Ansa": {"hp": 200}}}
    ansa, brand = fighter("Ansa", "red", "cautious"), fighter("Brand", "blue", "standard")
    again = RED_FIRST | {"Brand": {"declare": "nothing"}}
    story = play(ansa, brand, rounds=[script, again])
    assert not events(story, Advanced, "brand")
    assert [each.round for each in events(story, Fled, "ansa")] == [2]


@pytest.mark.parametrize(("keys", "joins"), [({}, True), ({"rank": "back"}, False)])
def test_an_archer_with_no_safe_shot_joins_in_unless_told_to_keep_back(keys, joins):
    archer = knight(weapon="longbow", sidearms=["short sword"], at=[0, 0], **keys)
    story = play(archer, fighter("Bryn", "red", "defensive", at=[9, 0]), dummy(at=[10, 0]))
    assert (story["Ansa"].at != (0, 0)) == joins
