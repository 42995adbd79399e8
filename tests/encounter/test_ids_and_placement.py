import pytest
from hypothesis import given, strategies as st

import affray
from affray.encounter.model import lineup_of
from support import SKIRMISH, duel

ORCS = {
    "max_rounds": 1,
    "combatants": [
        {"name": "Orc", "side": "red", "count": 3, "strength": 11},
        {"name": "Orc 2", "side": "red", "strength": 12},
        {"name": "Orc", "side": "blue", "strength": 13},
    ],
}


def recruits(encounter):
    return lineup_of(affray.load_encounter(encounter)).recruits


def test_namesakes_get_distinct_ids_and_keep_their_own_statistics():
    board = affray.run(ORCS, SKIRMISH, seed=1).board
    assert [(each.id, each.name, each.profile.strength) for each in board.combatants] == [
        ("orc-1", "Orc 1", 11),
        ("orc-2", "Orc 2", 11),
        ("orc-3", "Orc 3", 11),
        ("orc-2-red", "Orc 2 (red)", 12),
        ("orc-blue", "Orc (blue)", 13),
    ]


@pytest.mark.parametrize(
    ("name", "candidates"),
    [("Orc", "orc-1, orc-2, orc-3, orc-blue"), ("Orc 2", "orc-2, orc-2-red")],
)
def test_an_ambiguous_name_lists_the_candidates(name, candidates):
    with pytest.raises(affray.InputError, match=f"could be any of {candidates};"):
        affray.replay(affray.run(ORCS, SKIRMISH, seed=1), viewer=name)


NAMES = st.sampled_from(["Orc", "orc", "Orc 1", "Orc 2", "Orc (red)", "orc-1-red", "GM", "?", "龍"])


@given(st.lists(st.tuples(NAMES, st.sampled_from(["red", "blue"]), st.integers(1, 3)), max_size=6))
def test_no_two_combatants_share_an_id_or_a_cell(entries):
    encounter = duel()
    encounter["combatants"] += [{"name": n, "side": s, "count": c} for n, s, c in entries]
    everyone = recruits(encounter)
    assert len({each.id for each in everyone} - {"gm", ""}) == len(everyone)
    assert len({each.at for each in everyone}) == len(everyone)


def test_sides_line_up_the_given_distance_apart():
    cells = [each.at for each in recruits(duel(blue={"count": 3}, distance="30 ft"))]
    assert cells == [(0, 1), (6, 0), (6, 1), (6, 2)]


def test_in_a_corridor_those_who_do_not_fit_stand_behind():
    encounter = duel({"count": 2}, {"count": 2}, field={"map": "######\n......\n######"})
    assert [each.at for each in recruits(encounter)] == [(2, 1), (1, 1), (3, 1), (4, 1)]


def test_copies_gather_round_their_cell():
    first, *others = [each.at for each in recruits(duel({"count": 4, "at": [5, 5]}))][:4]
    assert first == (5, 5)
    assert [affray.SQUARES.apart(first, cell) for cell in others] == [1, 1, 1]
