"""Tables of boundaries, bad overrides, and the tactics."""

import pytest

import affray
from affray.testing import scripted
from affray_d3 import Attacked, Charged, Outpaced, Parried, Withdrew

TIED = {"red": {"initiative": 3}, "blue": {"initiative": 3}}
DOOR = {"restricted": True, "map": ["....#.....", "..........", "....#....."]}
PASSAGE = {"restricted": True, "map": ["########", "........", "########"]}


def fighter(name, side, tactic="aggressive", d3=(), **keys):
    return {"name": name, "side": side, "tactic": tactic, "d3": {"hp": 500, **dict(d3)}, **keys}


def play(*combatants, rounds=({},), rules="d3", **keys):
    return scripted(rules, *rounds, encounter={"combatants": list(combatants), **keys})


def events(story, kind, who):
    return [event for event in story.events if isinstance(event, kind) and event.who == who]


@pytest.mark.parametrize(
    ("fast", "slow", "printed", "difference"),
    [
        (5, 9, 1, 1),
        (4, 7, 1, 1),
        (4, 8, 2, 2),
        (7, 10, 1, 1),
        (7, 12, 3, 2),
        (2, 9, 2, 2),
        (1, 5, 3, 3),
        (3, 12, 3, 2),
        (3, 13, 3, 3),
    ],
)
def test_strikes_of_a_fast_weapon(fast, slow, printed, difference):
    for reading, strikes in (("printed", printed), ("difference", difference)):
        story = play(
            fighter("Ansa", "red", weapon="club", d3={"weapon_speed": fast}),
            fighter("Brand", "blue", weapon="club", d3={"weapon_speed": slow}),
            rounds=[TIED],
            rules=f"d3(fast_weapon={reading})",
        )
        assert len(events(story, Attacked, "ansa")) == strikes


@pytest.mark.parametrize("keys", [{}, {"weapon": "dagger", "d3": {"proficient": False}}])
def test_fists_and_unfamiliar_weapons_are_never_fast(keys):
    brand = fighter("Brand", "blue", weapon="pike")
    assert not events(play(fighter("Ansa", "red", **keys), brand, rounds=[TIED]), Outpaced, "ansa")


@pytest.mark.parametrize(
    ("defender", "limits"), [("small", (6, 4, 2)), ("medium", (8, 6, 4)), ("large", (12, 8, 6))]
)
def test_how_many_can_attack_one(defender, limits):
    for size, limit in zip(("small", "medium", "large"), limits, strict=True):
        mob = fighter("Orc", "red", count=13, size=size)
        story = play(mob, fighter("Brand", "blue", "defensive", size=defender))
        assert sum(isinstance(event, Attacked) for event in story.events) == limit


@pytest.mark.parametrize(("feet", "charges"), [(10, 0), (15, 1), (245, 1), (250, 0)])
def test_a_charge_covers_three_squares_to_a_double_move(feet, charges):
    story = play(fighter("Ansa", "red"), fighter("Brand", "blue", "defensive"), distance=feet)
    assert len(events(story, Charged, "ansa")) == charges


def test_the_next_charge_is_ten_rounds_later():
    def pushed_off(number):
        return {"correct": {"Brand": {"at": [10 * number, 0]}}}

    rounds = [pushed_off(number) for number in range(1, 12)]
    story = play(fighter("Ansa", "red"), fighter("Brand", "blue", "defensive"), rounds=rounds)
    assert [event.round for event in events(story, Charged, "ansa")] == [1, 11]


def test_armour_class_is_never_worse_than_ten():
    story = play(fighter("Ansa", "red"), fighter("Brand", "blue", dexterity=3))
    assert [event.armor_class.total for event in events(story, Attacked, "ansa")] == [10]


def test_a_wall_between_the_sides_leaves_the_fight_unfinished():
    sides = [fighter("Ansa", "red", at=[1, 0]), fighter("Brand", "blue", at=[3, 0])]
    story = affray.run({"combatants": sides, "field": {"map": ["..#.."]}}, seed=1)
    assert story.outcome == "unfinished"
    assert not any(isinstance(event, Attacked) for event in story.events)


@pytest.mark.parametrize("tactic", ["standard", "aggressive"])
def test_fighters_find_their_way_round_a_wall(tactic):
    sides = [
        fighter("Ansa", "red", tactic, {"hp": 4}, at=[1, 0]),
        fighter("Brand", "blue", "defensive", {"hp": 4}, at=[3, 0]),
    ]
    field = {"map": ["..#.."] * 6 + ["....."]}
    assert affray.run({"combatants": sides, "field": field}, seed=1).winner == "red"


def test_standard_holds_a_doorway_when_outnumbered():
    knight = fighter("Ansa", "red", "standard", at=[1, 1])
    story = play(knight, fighter("Orc", "blue", "defensive", count=3, at=[9, 1]), field=DOOR)
    assert story["Ansa"].at == (4, 1)


def test_standard_covers_the_front_rank_and_then_relieves_it():
    story = play(
        fighter("Bryn", "red", "standard", at=[3, 1]),
        fighter("Ansa", "red", "standard", at=[4, 1]),
        fighter("Brand", "blue", "defensive", at=[5, 1]),
        rounds=[{}, {"correct": {"Ansa": {"hp": 9}}}],
        field=PASSAGE,
    )
    assert events(story, Parried, "bryn")[0].target == "ansa"
    assert [(each.round, each.action) for each in events(story, Withdrew, "ansa")] == [
        (2, "fall_back")
    ]


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"second_weapon": "dager"}, "did you mean 'dagger'"),
        ({"shield_bonus": 1}, "there is no shield"),
        ({"slow": True}, "natural weapons"),
        ({"huge_weapon": True}, "Large"),
    ],
)
def test_overrides_that_make_no_sense_are_refused(overrides, message):
    with pytest.raises(affray.InputError, match=message):
        play(fighter("Ansa", "red", d3=overrides), fighter("Brand", "blue"))
