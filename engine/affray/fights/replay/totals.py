"""Reading a roll as a person gives it: each die's face, or what they add up to."""

import re
from bisect import bisect_left
from contextlib import suppress

from affray.core.errors import InputError
from affray.core.inputs import Supplied
from affray.core.model.dice import Dice, throw
from affray.fights.replay.script import split_entry
from affray.reading.scalars import read_int

_BONUS = re.compile(r"[+-]\d+$")
_MOST_EXPLOSIONS = 20


def read_roll(entry: str, dice: Dice, *, total_will_do: bool) -> Supplied[tuple[int, ...]]:
    """A lone number is what the dice show, before any bonus: for 1d6+1, it is the face.

    Raises InputError or ValueError if the dice cannot show it.
    """
    faces = tuple(map(read_int, split_entry(entry)))
    least = throw(dice, lambda sides: 1)
    if len(faces) == 1 and total_will_do and (len(least) > 1 or "!" in str(dice)):
        made_up = _faces_that_show(faces[0], dice)
        return Supplied(made_up, only_total=len(least) > 1)
    dice.total(faces)
    return Supplied(faces)


def bonus_of(dice: Dice) -> int:
    found = _BONUS.search(str(dice))
    return int(found[0]) if found else 0


def _faces_that_show(shown: int, dice: Dice) -> tuple[int, ...]:
    bonus, explodes = bonus_of(dice), "!" in str(dice)
    sides: list[int] = []

    def note_sides(of_this_die: int) -> int:
        sides.append(of_this_die)
        return 1

    dice.roll(note_sides)
    for explosions in range(_MOST_EXPLOSIONS if explodes else 1):
        tops = [each - explodes for each in sides]
        with suppress(InputError):  # In a mixture, the first die may be one that cannot explode.
            faces = _turned_up(dice, [sides[0]] * explosions, tops, shown + bonus)
            if dice.total(faces) == shown + bonus:
                return faces
    leave_out = f", leaving out the {bonus:+}" if bonus else ""
    raise InputError(
        f"the dice of {dice} do not add up to {shown}; "
        f"give each die's face, or their sum{leave_out}"
    )


def _turned_up(dice: Dice, first: list[int], tops: list[int], total: int) -> tuple[int, ...]:
    """From all ones, each die in turn goes as high as it must, or as high as it can."""
    faces = [*first, *[1] * len(tops)]
    for index, top in enumerate(tops, start=len(first)):

        def total_with(face: int, index: int = index) -> int:
            return dice.total([*faces[:index], face, *faces[index + 1 :]])

        faces[index] = 1 + bisect_left(range(1, top), total, key=total_with)
    return tuple(faces)
