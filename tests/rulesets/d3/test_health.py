"""Falling, conditions and added actions, as house rules meet them."""

import pytest

from affray import Fell, Fled, Moved, Noted
from affray_d3 import Balked, MultiAttacked, SpellLost
from rulesets.d3.fighters import RED_FIRST, TIED, attacks, dummy, events, fighter, play

D3 = "from affray_d3 import *"
SWORD = {"weapon": "long sword"}
KILLING_BLOW = RED_FIRST | {"Ansa": {"attack": 19, "damage": 8}}


def duel_to_the_death(rule, *rounds):
    pair = fighter("Ansa", "red", **SWORD), dummy(d3={"hp": 8})
    return play(*pair, rules=f"d3+{rule}", rounds=rounds or [KILLING_BLOW])


def test_a_wrap_of_succumb_hears_once_of_a_blow_and_may_keep_the_fighter_up(house_rule):
    body = """
        @rules.wrap(succumb)
        def die_hard(fight, who, proceed):
            fight.note(who, "Not yet.")
            fight.emit(HitPointsSet(who.id, -1))
    """
    story = duel_to_the_death(house_rule("hard", body, D3))
    assert len(events(story, Noted, "brand")) == 1 and story["Brand"].standing


def test_a_trigger_on_damage_may_still_save_the_victim(house_rule):
    body = """
        @rules.on(Damaged)
        def rescue(fight, event):
            fight.emit(HitPointsSet(event.who, 1))
    """
    assert not duel_to_the_death(house_rule("rescue", body, D3)).of(Fell)


def test_a_rule_that_calls_succumb_itself_fells_once(house_rule):
    body = """
        @rules.phase(before=square_off)
        def smite(fight):
            fight.emit(HitPointsSet("brand", 0))
            fight.run(succumb, fight["brand"])
    """
    assert len(duel_to_the_death(house_rule("smite", body, D3), {}).of(Fell)) == 1


def test_being_hurt_spoils_a_spell(house_rule):
    body = """
        @rules.phase(before=initiative)
        def sting(fight):
            fight.hurt(fight["ansa"], 1)
    """
    story = play(
        fighter("Ansa", "red", d3={"spell": {"damage": "1d6"}}),
        dummy(),
        rules=f"d3+{house_rule('sting', body, D3)}",
        rounds=[{"Ansa": {"declare": "cast"}}],
    )
    assert story.of(SpellLost) and story["Ansa"].hp == 499


@pytest.mark.parametrize(("answers", "blows", "hp"), [({}, 0, 106), ({"turn": "attack"}, 2, 100)])
def test_a_multi_attacker_is_offered_a_house_rules_action(answers, blows, hp):
    answers = answers or {"potion": 5}
    story = play(
        fighter("Ansa", "red", "standard", {"multi_attack": "+1"}, **SWORD),
        dummy(),
        rules="d3+potions",
        rounds=[RED_FIRST | {"correct": {"Ansa": {"hp": 100}}, "Ansa": answers}],
    )
    assert (len(attacks(story)), story["Ansa"].hp) == (blows, hp)
    assert bool(story.of(MultiAttacked)) == bool(blows)


def test_those_who_strike_at_once_can_poison_each_other():
    bite = {"attacks": "bite (1d4)", "traits": ["poison"]}
    rolls = {"attack": 19, "save": 2}
    story = play(
        fighter("Ansa", "red", **bite),
        fighter("Brand", "blue", **bite),
        rules="d3+traits",
        rounds=[TIED | {"Ansa": rolls, "Brand": rolls}],
    )
    assert story.outcome == "draw"


@pytest.mark.parametrize(("action", "at"), [("flee", [1, 0]), ("charge", [6, 0])])
def test_one_lamed_after_declaring_a_move_has_its_turn_back(house_rule, action, at):
    body = """
        lamed = rules.condition("lamed", cannot_move=True)
        @rules.phase(before=initiative)
        def snare(fight):
            fight.afflict(fight["ansa"], lamed)
    """
    story = play(
        fighter("Ansa", "red", at=[0, 0]),
        dummy(at=at),
        rules=f"d3+{house_rule('snare', body, D3)}",
        rounds=[{"Ansa": {"declare": action}}],
    )
    assert [each.action for each in story.of(Balked)] == [action]
    assert not story.of(Moved) and len(attacks(story)) == (action == "flee")


@pytest.mark.parametrize(("roll", "end"), [(5, Fled), (6, Fell)])
def test_one_made_to_flee_draws_a_free_attack_at_plus_four(house_rule, roll, end):
    body = """
        @rules.phase(before=square_off)
        def panic(fight):
            fight.flee(fight["brand"])
    """
    pair = fighter("Ansa", "red", **SWORD), dummy(d3={"hp": 1})
    rules = f"d3+{house_rule('panic', body, D3)}"
    story = play(*pair, rules=rules, rounds=[{"Ansa": {"attack": roll}}])
    assert [type(each) for each in story.of(Fell | Fled)] == [end]


def test_lost_weapons_come_back_latest_first(house_rule):
    body = """
        @rules.phase(before=square_off)
        def juggle(fight):
            lose, regain = WeaponLost("ansa"), WeaponRegained("ansa")
            for event in (lose, lose, lose, regain, regain, regain):
                fight.emit(event)
                fight.note(fight["ansa"], fight["ansa"].weapon.name)
    """
    story = play(
        fighter("Ansa", "red", d3={"second_weapon": "dagger"}, **SWORD),
        dummy(),
        rules=f"d3+{house_rule('juggle', body, D3)}",
    )
    held = [each.text for each in events(story, Noted, "ansa")]
    assert held == ["dagger", "fist", "fist", "dagger", "long sword", "long sword"]
    assert [each.weapon for each in attacks(story)][-1] == "dagger"
    assert not story["Ansa"].off_hand
