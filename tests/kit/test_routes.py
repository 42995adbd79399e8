"""Routes on both grids, held against a plain breadth-first search."""

from itertools import pairwise
from random import Random

import pytest

from affray import HEXES, SQUARES, Field

GRIDS = {"squares": SQUARES, "hexes": HEXES}


def distances(grid, field, start):
    found, edge = {start: 0}, [start]
    for cell in edge:
        for neighbour in grid.touching(field, cell):
            if neighbour not in found:
                found[neighbour] = found[cell] + 1
                edge.append(neighbour)
    return found


@pytest.mark.parametrize("grid", GRIDS.values(), ids=GRIDS)
@pytest.mark.parametrize(("size", "walls"), [(12, 0.3), (61, 0.36), (64, 0.42)])
def test_a_route_is_a_shortest_way_or_there_is_none(grid, size, walls):
    chance = Random(size)
    rows = ("".join("#."[chance.random() > walls] for _ in range(size)) for _ in range(size))
    field = Field(tuple(rows))
    floor = [(x, y) for y in range(size) for x in range(size) if field.is_open((x, y))]
    for start in chance.sample(floor, 5):
        steps = distances(grid, field, start)
        for goal in chance.sample(floor, 20):
            route = grid.route(field, start, goal)
            assert (None if route is None else len(route)) == steps.get(goal)
            strides = pairwise([start, *(route or ())])
            assert all(there in grid.touching(field, here) for here, there in strides)


@pytest.mark.parametrize("grid", GRIDS.values(), ids=GRIDS)
def test_on_open_ground_a_route_is_as_long_as_the_distance(grid):
    assert len(grid.route(Field(), (0, 0), (400, -77))) == grid.apart((0, 0), (400, -77))


def test_the_cells_within_some_steps():
    assert (len(SQUARES.within((3, 3), 2)), len(HEXES.within((3, 3), 2))) == (25, 19)
    assert SQUARES.between((0, 0), (3, 3)) == (((1, 1), (2, 2)),)
