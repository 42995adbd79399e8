"""The words of combat that every rule set shares, as this game means them."""

import pytest

from affray import Noted
from affray_d3 import Damaged
from rulesets.d3.fighters import RED_FIRST, TIED, attacks, events, fighter, play

SWORD = {"weapon": "long sword"}
BLOW = {"Ansa": {"attack": 19, "damage": 5}}
TELL = """
    @rules.on_attack()
    def tell(fight, attack):
        marks = [each for each in ("hit", "critical", "fumble", "felled") if getattr(attack, each)]
        fight.note(attack.actor, " ".join([attack.weapon, *marks]))
"""


@pytest.fixture
def duel(house_rule):
    """Ansa has THAC0 20, and Brand armour class 10. Brand only stands there."""

    def duel(body, script=BLOW, *others, ansa=SWORD, hp=500, order=RED_FIRST):
        brand = fighter("Brand", "blue", "defensive", {"hp": hp}, weapon="unarmed", armor="none")
        rules = f"d3+{house_rule('rule', body)}"
        return play(
            fighter("Ansa", "red", **ansa), brand, *others, rules=rules, rounds=[order | script]
        )

    return duel


def modifier(value, terms):
    return f"@rules.modifier({value})\ndef change(fight, subject):\n    return {terms}\n"


def at_the_start(line):
    return (
        "@rules.phase(before='d3.declaration')\ndef act(fight):\n"
        f"    ansa, brand = fight['ansa'], fight['brand']\n    {line}\n"
    )


def notes(story, who="ansa"):
    return [each.text for each in events(story, Noted, who)]


@pytest.mark.parametrize(
    ("value", "terms", "needed"),
    [
        ("ATTACK", "plus(2, 'x')", 8),
        ("ATTACK", "plus(2, 'x'), times(2, 'y')", 6),
        ("ATTACK", "plus(5, 'x'), at_most(3, 'y')", 7),
        ("ATTACK", "plus(5, 'x', 'luck'), without('luck', 'y')", 10),
        ("DEFENSE", "plus(2, 'x')", 12),
        ("DEFENSE", "plus(-2, 'x')", 8),
        ("DEFENSE", "plus(1, 'x'), exactly(4, 'y')", 14),
    ],
)
def test_bonuses_are_points_of_the_d20(duel, value, terms, needed):
    attack = attacks(duel(modifier(value, terms)))[0]
    assert attack.needed == needed
    assert {term.rule for term in attack.bonus.terms} == {"rule.change"}


@pytest.mark.parametrize(
    ("value", "terms", "lost"),
    [
        ("DAMAGE", "plus(2, 'x')", 7),
        ("DAMAGE", "plus(2, 'x'), times(2, 'y')", 14),
        ("DAMAGE", "plus(-9, 'x')", 1),
        ("HARM", "times(0.5, 'x')", 2),
        ("HARM", "times(0, 'x')", 0),
        ("HARM", "plus(-9, 'x')", 0),
    ],
)
def test_damage_is_at_least_1_unless_harm_stops_it(duel, value, terms, lost):
    story = duel(modifier(value, terms))
    assert story["Brand"].hp == 500 - lost
    assert ("no damage" in (events(story, Damaged, "brand")[0].text or "")) == (lost == 0)


def test_a_save_gains_its_bonus(duel):
    story = duel(modifier("SAVE", "plus(3, 'x')") + at_the_start("fight.saves(ansa, 'fear')"))
    assert "needing 11" in notes(story)[0]


@pytest.mark.parametrize(
    ("rolls", "told"),
    [
        ({"attack": 1}, "long sword fumble"),
        ({"attack": 9}, "long sword"),
        ({"attack": 19, "damage": 4}, "long sword hit"),
        ({"attack": 20, "damage": 5}, "long sword hit critical felled"),
    ],
)
def test_every_attack_is_reported(duel, rolls, told):
    assert notes(duel(TELL, {"Ansa": rolls}, hp=5)) == [told]


def test_two_who_fell_each_other_at_once_both_hear_of_it(house_rule):
    pair = [
        fighter(name, side, d3={"hp": 5}, **SWORD)
        for name, side in [("Ansa", "red"), ("Brand", "blue")]
    ]
    script = TIED | BLOW | {"Brand": BLOW["Ansa"]}
    story = play(*pair, rules=f"d3+{house_rule('tell', TELL)}", rounds=[script])
    assert notes(story) == notes(story, "brand") == ["long sword hit felled"]


def test_an_extra_attack_costs_no_turn(duel):
    assert len(attacks(duel(at_the_start("fight.attack(ansa, brand)"), {}))) == 2


@pytest.mark.parametrize("weapon", ["long sword", "longbow"])
def test_disarming_says_whether_there_was_a_weapon(duel, weapon):
    body = at_the_start("fight.note(brand, f'{fight.disarm(ansa)} {fight.disarm(ansa)}')")
    story = duel(body, {}, ansa={"weapon": weapon})
    assert notes(story, "brand") == ["True False"]
    assert [each.weapon for each in attacks(story)] == ["fist"]


@pytest.mark.parametrize(("amount", "hp"), [(3, 3), (30, 8)])
def test_the_revived_have_no_more_than_their_most(duel, amount, hp):
    body = at_the_start(f"fight.hurt(brand, 8); fight.revive(brand, {amount})")
    story = duel(body, {}, hp=8)
    assert story["Brand"].standing and story["Brand"].hp == hp


@pytest.mark.parametrize(
    ("ansa", "mean"),
    [
        (SWORD, 0.55 * 4.5),
        (SWORD | {"d3": {"multi_attack": "+1/2", "weapon_bonus": 1}}, 1.5 * 0.6 * 5.5),
        (SWORD | {"d3": {"second_weapon": "dagger"}}, 0.45 * 4.5 + 0.35 * 2.5),
        ({"thac0": 15, "attacks": "2 claws 1d3, bite 1d6"}, 0.8 * (2 + 2 + 3.5)),
    ],
)
def test_threat_is_the_mean_damage_of_a_round(duel, ansa, mean):
    story = duel(at_the_start("fight.note(ansa, str(fight.threat(ansa, brand)))"), {}, ansa=ansa)
    assert float(notes(story)[0]) == pytest.approx(mean)
