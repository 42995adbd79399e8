"""The DR, which is the game's one roll."""

from affray import Confirm, Dice, Fight, Record
from affray_melee_phase.combatant import Character
from affray_melee_phase.registry import rules

DR = Dice("2d6-7")
_HIGHEST = DR.highest

open_ended = rules.option(
    "open_ended",
    False,
    "Whoever rolls a DR of 5 may add another DR to it.",
    "companion",
    readings=(True,),
)


class Roll(Record):
    """A DR to be made. `needs` is the least that succeeds, where the roller can know that."""

    actor: Character
    purpose: str
    needs: int = 0
    dice: Dice = DR


@rules.step("companion")
def roll_dr(fight: Fight[Character], roll: Roll) -> int:
    """Roll a DR, from -5 to 5. If rolls are open-ended, each 5 may be extended with another."""
    total = latest = fight.roll(roll.actor, roll.dice, roll.purpose)
    while latest == _HIGHEST and fight.option(open_ended):
        prompt = f"Add another DR, for better or worse, to your {total} for {roll.purpose}?"
        if not fight.ask(roll.actor, Confirm(prompt, default=total < roll.needs, id="extend")):
            break
        latest = fight.roll(roll.actor, DR, roll.purpose)
        total += latest
    return total


def as_a_d20(roll: int) -> int:
    """The face of a d20 that is about as hard to reach as this DR."""
    as_good = sum(6 - abs(each) for each in range(max(roll, -_HIGHEST), _HIGHEST + 1))
    return 21 - max(round(20 * as_good / 36), 1)


def is_one_in_twenty(fight: Fight[Character], who: Character, roll: int) -> bool:
    """A DR of 5 comes once in 36, and a 4 twice. So a 4 counts one time in three: 5 in 108."""
    if roll == _HIGHEST - 1:
        return fight.roll(who, "1d6", "luck") >= 5
    return roll >= _HIGHEST
