"""Doorways, and finding a way round walls."""

import pytest

import affray
from affray_d3 import Attacked, ground
from rulesets.d3.fighters import (
    fighter,
)


def duel_across_a_wall(size, *, gap, tactic="standard"):
    """They start near the top of a square map, with a wall between them down its middle."""
    half = size // 2
    rows = ["." * half + "#" + "." * (size - half - 1)] * size
    if gap:
        rows[-1] = "." * size
    combatants = [
        {"name": "Ansa", "side": "red", "tactic": tactic, "at": [half - 40, 0]},
        {"name": "Brand", "side": "blue", "tactic": tactic, "at": [half + 40, 0]},
    ]
    return affray.run({"combatants": combatants, "field": {"map": rows}}, "d3", seed=1)


@pytest.mark.parametrize("tactic", ["standard", "aggressive"])
def test_duellists_meet_round_the_far_end_of_a_long_wall(tactic):
    story = duel_across_a_wall(300, gap=True, tactic=tactic)
    assert any(isinstance(event, Attacked) for event in story.events)


def test_a_wall_with_no_gap_is_not_searched_at_every_step(monkeypatch):
    searches = []

    def counted(*arguments, effort):
        searches.append(effort)
        return affray.find_path(*arguments, effort=effort)

    monkeypatch.setattr(ground, "find_path", counted)
    ground.route_toward.cache_clear()
    story = duel_across_a_wall(300, gap=False)
    assert story.outcome == "unfinished"
    assert (story["Ansa"].at[0], story["Brand"].at[0]) == (149, 151)
    # At 24 squares a round each is at the wall in two moves, and looks once more from there.
    assert 0 < len(searches) <= 6
    assert sum(searches) < 300 * 300 / 10


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ((".#.", "...", ".#."), [(1, 1)]),
        (("...", "#.#", "..."), [(1, 1)]),
        ((".#.", "...", "..."), []),
        (("###", "...", "###"), []),
        ((".#.", "#..", ".#."), []),
    ],
)
def test_a_doorway_is_a_narrow_gap_that_opens_on_wider_ground(rows, expected):
    assert list(ground.doorways(affray.Field(rows))) == expected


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
