from affray import SQUARES, Field, find_path, reachable

FIELD = Field((".#...", ".#.#.", "...#."))


def onward(cell):
    return filter(FIELD.is_open, SQUARES.around(cell))


def test_a_path_goes_round_walls_by_the_shortest_way():
    path = find_path((0, 0), onward, lambda cell: SQUARES.apart(cell, (4, 2)))
    assert path == ((0, 1), (1, 2), (2, 1), (3, 0), (4, 1), (4, 2))


def test_with_no_way_through_it_leads_as_close_as_it_can():
    walled = Field(("..#..",))
    path = find_path(
        (0, 0), lambda cell: filter(walled.is_open, SQUARES.around(cell)), lambda cell: 4 - cell[0]
    )
    assert path == ((1, 0),)


def test_reachable_cells_come_nearest_first_with_their_paths():
    assert reachable((0, 0), 2, onward) == {
        (0, 0): (),
        (0, 1): ((0, 1),),
        (0, 2): ((0, 1), (0, 2)),
        (1, 2): ((0, 1), (1, 2)),
    }
