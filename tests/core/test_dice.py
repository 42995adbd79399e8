import itertools
from collections import Counter

import pytest
from hypothesis import given, strategies as st

from affray import Dice, InputError
from affray.core.model.rng import Keys, bits


@pytest.mark.parametrize(
    ("notation", "faces", "total"),
    [
        ("1D8 + 1", [5], 6),
        ("d6", [4], 4),
        ("d%", [100], 100),
        ("1d8\u22122", [5], 3),
        ("1d4+-1", [3], 2),
        ("4d6kh3", [1, 6, 3, 4], 13),
        ("2d20kl1", [17, 4], 4),
        ("1d6!", [6, 6, 2], 14),
        ("2d6-1d4+3", [2, 3, 4], 4),
        ("3", [], 3),
    ],
)
def test_notation(notation, faces, total):
    assert Dice(notation).total(faces) == total


@pytest.mark.parametrize(
    ("bounds", "dice"),
    [
        ("2-7", "1d6+1"),
        ("1-6", "1d6"),
        ("2-8", "2d4"),
        ("3-18", "3d6"),
        ("3-9", "2d4+1"),
        ("0-3", "1d4-1"),
    ],
)
def test_a_range_is_the_dice_that_old_stat_blocks_meant(bounds, dice):
    assert Dice(bounds) == Dice(dice)


@pytest.mark.parametrize(
    ("notation", "cause"),
    [
        ("1d0", "at least one side"),
        ("0d6", "at least one die"),
        ("1d1!", "for ever"),
        ("2d6 fire", "'fire' is not part"),
        ("1d6 2", "'2' is not part"),
        ("999999d999999", "limit is 10,000 sides"),
        ("600d6+600d6", "limit is 1,000 dice"),
        ("06-Jan", "spreadsheet"),
        ("Jan-06", "spreadsheet"),
        ("2026-01-06", "spreadsheet"),
        ("2d6kh3", "cannot keep 3 of 2"),
        ("7-2", "low to high"),
        ("", "empty"),
    ],
)
def test_bad_notation_is_refused_with_its_cause(notation, cause):
    with pytest.raises(InputError, match=cause):
        Dice(notation)


@pytest.mark.parametrize(
    ("faces", "cause"),
    [([7, 1], "1 to 6, not 7"), ([3], "needs another d6"), ([1, 2, 3], "too many")],
)
def test_faces_that_the_dice_cannot_show_are_refused(faces, cause):
    with pytest.raises(InputError, match=cause):
        Dice("2d6").total(faces)


@given(st.text() | st.text("0123456789dD%+-!khl \u2212", max_size=14))
def test_any_text_is_dice_or_our_own_error(notation):
    try:
        dice = Dice(notation)
    except InputError:
        return
    assert Dice(str(dice)) == dice


def chi_squared(counts, cells):
    expected = counts.total() / cells
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_keyed_dice_are_fair_and_independent_along_every_part_of_the_key():
    pairs = {name: Counter() for name in ("occurrence", "die", "purpose", "who", "round")}
    for fight in range(12_000):
        keys = Keys(1, fight)
        keys.begin_round(1)
        key = keys.take("ansa", "attack")
        others = {"die": bits(key, 1), "occurrence": bits(keys.take("ansa", "attack"))}
        others |= {
            "purpose": bits(keys.take("ansa", "damage")),
            "who": bits(keys.take("brand", "attack")),
        }
        keys.begin_round(2)
        others["round"] = bits(keys.take("ansa", "attack"))
        for name, other in others.items():
            pairs[name][bits(key) % 8, other % 8] += 1
    for name, counts in pairs.items():
        assert set(counts) == set(itertools.product(range(8), repeat=2))
        assert chi_squared(counts, 64) < 103.4, name  # The 99.9% point at 63 degrees of freedom.


def test_an_added_roll_shifts_no_other():
    plain, busy = Keys(3, 0), Keys(3, 0)
    busy.take("ansa", "fumble")
    busy.take("brand", "attack")
    assert plain.take("ansa", "attack") == busy.take("ansa", "attack")
