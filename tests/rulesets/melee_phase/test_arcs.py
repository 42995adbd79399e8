"""Hex arithmetic, held against plain geometry on the table."""

import math
from collections import Counter
from itertools import product

import pytest

from affray import HEXES, reachable
from affray_melee_phase import arc_of, direction_to, neighbour
from affray_melee_phase.rules.arcs import DIRECTIONS, OPPOSITE

ORIGINS = [(0, 0), (3, 1), (-2, -3)]


def centre(cell):
    return complex(cell[0] + cell[1] % 2 / 2, cell[1] * math.sqrt(3) / 2)


def degrees_off(here, facing, there):
    turn = (centre(there) - centre(here)) / (centre(neighbour(here, facing)) - centre(here))
    return round(abs(math.degrees(math.atan2(turn.imag, turn.real))), 6)


def test_odd_rows_are_shifted_right():
    assert set(HEXES.around((0, 0))) == {(1, 0), (-1, 0), (0, 1), (-1, 1), (0, -1), (-1, -1)}
    assert set(HEXES.around((0, 1))) == {(1, 1), (-1, 1), (0, 0), (1, 0), (0, 2), (1, 2)}
    assert neighbour((0, 1), "southeast") == (1, 2)


@pytest.mark.parametrize("here", ORIGINS)
def test_distance_is_the_length_of_the_shortest_walk(here):
    walks = reachable(here, 6, HEXES.around)
    assert set(walks) == set(HEXES.within(here, 6))
    assert all(HEXES.apart(here, there) == len(walk) for there, walk in walks.items())


@pytest.mark.parametrize(("here", "facing"), list(product(ORIGINS, DIRECTIONS)))
def test_arcs_and_directions_follow_the_angle(here, facing):
    around = Counter(arc_of(here, facing, there) for there in HEXES.around(here))
    assert around == {"front": 3, "flank": 2, "rear": 1}
    assert neighbour(neighbour(here, facing), OPPOSITE[facing]) == here
    for there in set(HEXES.within(here, 5)) - {here}:
        angle = degrees_off(here, facing, there)
        expected = "front" if angle <= 90 else "flank" if angle <= 150 else "rear"
        assert arc_of(here, facing, there) == expected
        assert degrees_off(here, direction_to(here, there), there) <= 30


@pytest.mark.parametrize("here", ORIGINS)
def test_a_line_is_unbroken_and_the_same_from_either_end(here):
    for there in set(HEXES.within(here, 5)) - {here}:
        lines = HEXES.between(here, there)
        assert {line[::-1] for line in lines} == set(HEXES.between(there, here))
        for line in lines:
            assert all(map(lambda a, b: b in HEXES.around(a), (here, *line), (*line, there)))


def test_a_line_along_an_edge_may_pass_on_either_side():
    assert set(HEXES.between((0, 0), (0, 2))) == {((0, 1),), ((-1, 1),)}
    assert set(HEXES.between((0, 0), (3, 0))) == {((1, 0), (2, 0))}
