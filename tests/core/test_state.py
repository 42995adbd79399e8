"""The indexes behind a Board must always agree with a plain search of everyone."""

import random
from math import dist
from types import SimpleNamespace

import pytest

from affray import HEXES, SQUARES, Combatant, Slice, State, View
from affray.core.model.rng import Keys
from affray.core.model.state import store_of
from affray.core.model.store import Store

SIDES = ("red", "blue", "green")


def crowd(rng, size, spread):
    state = State(Store())
    for number in range(size):
        store_of(state).enlist(
            Combatant(id=f"c{number}", side=SIDES[number % 3], at=cell(rng, spread))
        )
    return state


def cell(rng, spread):
    return rng.randint(-spread, spread), rng.randint(-spread, spread)


def stir(rng, state, spread):
    """Someone moves, falls, gets up or changes sides."""
    changes = [{"at": cell(rng, spread)}, {"standing": rng.random() < 0.3}]
    changes.append({"side": rng.choice(SIDES)})
    state.update(rng.choice(state.combatants).id, **rng.choice(changes))


@pytest.mark.parametrize("distance", [SQUARES.apart, dist, HEXES.apart])
@pytest.mark.parametrize(("size", "spread"), [(9, 3), (150, 4), (150, 40)])
def test_foes_come_nearest_first_with_ties_in_the_encounters_order(size, spread, distance):
    rng = random.Random(size + spread)
    state = crowd(rng, size, spread)
    for _ in range(200):
        stir(rng, state, spread)
        me = rng.choice(state.combatants)
        foes = [each for each in state.combatants if each.standing and each.side != me.side]
        foes.sort(key=lambda foe, me=me: distance(me.at, foe.at))
        assert list(state.nearest_foes(me, distance)) == foes


def test_the_nearest_foe_in_a_crowd_is_found_without_measuring_to_most():
    state, measured = crowd(random.Random(1), 3000, 60), []

    def distance(here, there):
        measured.append(there)
        return SQUARES.apart(here, there)

    next(state.nearest_foes(state["c0"], distance))
    assert 0 < len(measured) < 100


def test_who_stands_on_which_side_follows_every_change():
    rng, endings = random.Random(2), set()
    state = crowd(rng, 6, 2)
    for _ in range(500):
        stir(rng, state, 2)
        standing = tuple(each for each in state.combatants if each.standing)
        me = rng.choice(state.combatants)
        assert state.standing == standing
        assert state.members(me.side) == tuple(each for each in standing if each.side == me.side)
        assert state.foes(me) == tuple(each for each in standing if each.side != me.side)
        assert set(state.occupants(me.at)) == {each for each in standing if each.at == me.at}
        cells = list({cell(rng, 2) for _ in range(4)})
        assert [each.at for each in state.occupants_of(cells)] == [
            place for place in cells for each in standing if each.at == place
        ]
        assert set(state.vacant(cells)) == set(cells) - {each.at for each in standing}
        assert state.over == (len({each.side for each in standing}) < 2)
        endings.add(state.over)
    assert endings == {True, False}


class Plan(Slice):
    step: int = 0


def test_a_slice_is_secret_only_until_it_is_stored_openly_or_dropped():
    state = crowd(random.Random(3), 2, 5)
    store = store_of(state)
    wiring = SimpleNamespace(settings={}, health=None, combat=None)
    view = View(store, wiring, Keys(0, 0), kinds_of=lambda who, weapon: frozenset())
    view.me = state["c1"]

    def put(step, key, audience):
        store.secret_to = audience
        state.put(Plan(step), key)

    for key in "abc":
        put(1, key, ("c0",))
    put(2, "a", None)
    put(3, "d", ("side:blue",))
    assert view.every(Plan) == {"a": Plan(2), "d": Plan(3)}
    assert view.get(Plan, "b") == Plan()
    assert store.known_to([view.me]).slices[Plan] == view.every(Plan)
    state.drop(Plan, "b")
    assert set(state.every(Plan)) == {"a", "c", "d"}
    assert view.get(Plan, "c") == Plan()
    state.drop(Plan)
    assert (dict(state.every(Plan)), store.audiences) == ({}, {})
