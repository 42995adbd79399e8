"""Each ruling's other readings make the difference that they promise."""

import pytest

from affray_d3 import Charged, StruckFirst
from rulesets.d3.fighters import RED_FIRST, attacks, dummy, events, fighter, play_red_first


def ansa(weapon="club", **keys):
    return fighter("Ansa", "red", weapon=weapon, **keys)


def under(setting, *combatants, script=(), rounds=1, **keys):
    first = {**RED_FIRST, **dict(script)}
    rules = f"d3({setting})" if setting else "d3"
    return play_red_first(
        *combatants, rounds=[first, *[RED_FIRST] * (rounds - 1)], rules=rules, **keys
    )


def bonuses(story, who="ansa"):
    return [each.bonus.total for each in attacks(story, who)]


def facings(story):
    return sorted(each.facing for each in story.events if each.type == "d3.attacked")


@pytest.mark.parametrize(
    ("setting", "d3", "expected"),
    [
        ("", {"proficient": False}, [-2]),
        ("proficiency_penalty=4", {"proficient": False}, [-4]),
        ("", {"second_weapon": "dagger"}, [-2, -4]),
        ("primary_hand_penalty=0", {"second_weapon": "dagger"}, [0, -4]),
        ("primary_hand_penalty=4", {"off_hand": True}, [-4]),
        ("second_hand_penalty=2", {"second_weapon": "dagger"}, [-2, -2]),
        ("second_hand_penalty=6", {"second_weapon": "dagger"}, [-2, -6]),
    ],
)
def test_penalties(setting, d3, expected):
    assert bonuses(under(setting, ansa(d3=d3), dummy())) == expected


@pytest.mark.parametrize(("setting", "expected"), [("", [2]), ("charge_bonus=0", [0])])
def test_charge_bonus(setting, expected):
    assert bonuses(under(setting, ansa(), dummy(), distance=30)) == expected


@pytest.mark.parametrize(("setting", "charges"), [("", 1), ("charge_speed=1.5", 0)])
def test_charge_speed(setting, charges):
    # 200 feet is within twice 120, and beyond one and a half times.
    story = under(setting, ansa(), dummy(), distance=200)
    assert len(events(story, Charged, "ansa")) == charges


@pytest.mark.parametrize(("setting", "expected"), [("", 11), ("charge_interval=11", 12)])
def test_charge_interval(setting, expected):
    assert under(setting, ansa(), dummy(), distance=30)["Ansa"].next_charge == expected


@pytest.mark.parametrize(("setting", "expected"), [("", [2]), ("standing_charge=false", [0])])
def test_a_charger_who_never_moved(setting, expected):
    story = under(setting, ansa(), fighter("Brand", "blue", weapon="club"), distance=30)
    assert bonuses(story, "brand") == expected


@pytest.mark.parametrize(
    ("setting", "first"), [("", "brand"), ("longer_weapon_first=false", "ansa")]
)
@pytest.mark.parametrize("declared", ["charge", "nothing"])
def test_the_longer_weapon(setting, first, declared):
    brand = fighter("Brand", "blue", weapon="spear")
    story = under(setting, ansa(), brand, script={"Brand": {"declare": declared}}, distance=30)
    assert next(each.who for each in story.events if each.type == "d3.attacked") == first
    assert not (setting and events(story, StruckFirst, "brand"))


@pytest.mark.parametrize(
    ("setting", "bonus", "armor_class"),
    [("", 4, 10), ("fleeing_bonus=2", 2, 10), ("fleeing_exposes=false", 4, 9)],
)
def test_free_attacks_on_one_who_runs(setting, bonus, armor_class):
    story = under(setting, ansa(), dummy(shield=True), script={"Brand": {"declare": "flee"}})
    blow = attacks(story)[0]
    assert (blow.bonus.total, blow.armor_class.total) == (bonus, armor_class)


@pytest.mark.parametrize(
    ("setting", "manners"), [("", ["free", "melee"]), ("free_attack_costs_turn=true", ["free"])]
)
def test_the_cost_of_a_free_attack(setting, manners):
    cole = fighter("Cole", "blue", "defensive")
    story = under(setting, ansa(), dummy(), cole, script={"Brand": {"declare": "fall_back"}})
    assert [each.manner for each in attacks(story)] == manners


@pytest.mark.parametrize(("setting", "manner"), [("", "melee"), ("chaining=false", "charge")])
def test_chaining(setting, manner):
    # Ansa is in range of Bo alone. Outside the melee, she has to charge to strike.
    story = under(setting, ansa(at=[0, 0]), fighter("Bo", "red", at=[2, 0]), dummy(at=[4, 0]))
    assert [each.manner for each in attacks(story)] == [manner]


@pytest.mark.parametrize(
    ("setting", "place"), [("", "rear"), ("odd_numbers_pair=true", "rear flank")]
)
def test_pairing_off(setting, place):
    script = {f"orc-{number}": {"target": "Brand"} for number in range(1, 5)}
    allies = fighter("Cole", "blue", "defensive", count=2)
    story = under(setting, fighter("Orc", "red", count=4), dummy(), allies, script=script)
    assert facings(story) == ["flank", "front", "front", place]


@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        ("", ["flank", "front", "front"]),
        ("facing_shift=1", ["flank", "front", "rear"]),
        ("facing_shift=-1", ["front", "front", "front"]),
    ],
)
def test_the_facing_table(setting, expected):
    assert facings(under(setting, fighter("Orc", "red", count=3), dummy())) == expected


@pytest.mark.parametrize(
    ("setting", "rounds"),
    [("", [2, 3]), ("surprise_rounds=0", [1, 2, 3]), ("surprise_rounds=2", [3])],
)
def test_how_long_surprise_lasts(setting, rounds):
    story = under(setting, ansa(surprised=True), dummy(), rounds=3)
    assert [each.round for each in attacks(story)] == rounds


@pytest.mark.parametrize(
    ("setting", "place"), [("", "rear"), ("surprise_opens_rear=false", "front")]
)
def test_getting_behind_the_surprised(setting, place):
    assert facings(under(setting, ansa(), dummy(surprised=True))) == [place]


@pytest.mark.parametrize(("setting", "rounds"), [("", [1, 1, 2]), ("half_attack=even", [1, 2, 2])])
def test_half_a_routine(setting, rounds):
    story = under(setting, ansa(d3={"multi_attack": "+1/2"}), dummy(), rounds=2)
    assert [each.round for each in attacks(story)] == rounds


@pytest.mark.parametrize(
    ("setting", "weapon"), [("", "fist"), ("surrounded_have_room=true", "flail")]
)
def test_room_for_the_surrounded(setting, weapon):
    story = under(setting, ansa("flail"), fighter("Orc", "blue", "defensive", count=6))
    assert attacks(story)[0].weapon == weapon


@pytest.mark.parametrize(("setting", "declared"), [("", "parry"), ("low_intelligence=8", "")])
def test_where_low_intelligence_begins(setting, declared):
    story = under(setting, ansa(), dummy(weapon="club", intelligence=5))
    assert story["Brand"].turn.declared == declared
