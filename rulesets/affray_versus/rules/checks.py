"""Checks with the casting dice, whose faces are 1, 2, 3, Blood, Sweat and Tears."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, product
from typing import Literal

from affray import Choice, Fight, Record, Term, plus
from affray_versus.combatant import POOLS, Fighter, Pool
from affray_versus.events.ambushes import Cast, Checked, Unlocked
from affray_versus.registry import rules

Faces = tuple[str, ...]
NUMBERS = ("1", "2", "3")
_FACES = (*NUMBERS, *POOLS)
_ROLLS = 3


class Check(Record):
    """A check in progress. Its `name` is the purpose of its rolls, and `faces` how the dice lie."""

    actor: Fighter
    name: str
    life_force: Pool
    may_unlock: bool = True
    faces: Faces = ()

    def is_locked(self, face: str) -> bool:
        """Whether a die shows a life force other than the check's own."""
        return face in POOLS and face != self.life_force


unlock_per = rules.option(
    "unlock_per",
    "die",
    "Whether a point of life force unlocks one die, or all the dice of a roll.",
    kind=Literal["die", "roll"],
    readings=("roll",),
)
check_score = rules.value(
    "check_score", Check, "What a check comes to.", "companion", tags=["dice"]
)


@rules.modifier(check_score, "companion")
def paired_dice(fight: Fight, check: Check) -> list[Term]:
    """The score is the best numbers rolled: one for every die with the check's life force on it."""
    numbers = sorted((int(face) for face in check.faces if face in NUMBERS), reverse=True)
    paired = numbers[: check.faces.count(check.life_force)]
    return [plus(number, f"paired with {check.life_force.title()}", "dice") for number in paired]


@rules.step("companion")
def make_check(fight: Fight, check: Check) -> int:
    """Roll the casting dice, reroll any of them up to twice, and score them as they then lie."""
    check = _cast(fight, check, (), check.actor.dice)
    for _ in range(_ROLLS - 1):
        picked = fight.run(pick_rerolls, check) if check.actor.standing else ()
        if not picked:
            break
        kept = (Counter(check.faces) - Counter(picked)).elements()
        check = _cast(fight, check, tuple(kept), len(picked))
    score = fight.value(check_score, check)
    fight.emit(Checked(check.actor.id, check.name, score))
    return score.total


@rules.step("companion")
def pick_rerolls(fight: Fight, check: Check) -> Faces:
    """A die that shows another life force than the check's is locked, and unlocking costs 1 of the
    check's own. The rest reroll free. The option `unlock_per` says how much that point unlocks.
    """
    fighter = check.actor
    prompt = f"Your {check.name.title()} dice show {', '.join(check.faces).title()}. Reroll which?"
    if check.may_unlock and any(map(check.is_locked, check.faces)):
        priced = " or ".join(pool.title() for pool in POOLS if check.is_locked(pool))
        unit = "Each" if fight.option(unlock_per) == "die" else "Unlocking every"
        prompt += f" {unit} {priced} die costs 1 {check.life_force.title()}."
    question = Choice(prompt, _rerolls(fight, check), id="reroll", about=check, always_ask=True)
    picked = fight.ask(fighter, question)
    if cost := min(_price(fight, check, picked), fighter.spare(check.life_force)):
        fight.emit(Unlocked(fighter.id, check.life_force, cost))
    return picked


def _price(fight: Fight, check: Check, handful: Faces) -> int:
    locked = sum(map(check.is_locked, handful))
    return 1 if locked > 1 and fight.option(unlock_per) == "roll" else locked


def _rerolls(fight: Fight, check: Check) -> Sequence[Faces]:
    """Every handful of dice that may be rerolled, fewest first."""
    showing = Counter(check.faces)
    budget = check.actor.spare(check.life_force) if check.may_unlock else 0
    # A handful takes, of each face, anything from all the dice that show it down to none.
    shares = [[(face,) * count for count in range(showing[face], -1, -1)] for face in _FACES]
    handfuls = (tuple(chain.from_iterable(picked)) for picked in product(*shares))
    return sorted((each for each in handfuls if _price(fight, check, each) <= budget), key=len)


def throw_dice(fight: Fight, fighter: Fighter, dice: int, purpose: str) -> list[str]:
    """The faces that one throw of so many casting dice shows."""
    return [_FACES[face - 1] for face in fight.roll_each(fighter, f"{dice}d6", purpose)]


def _cast(fight: Fight, check: Check, kept: Faces, dice: int) -> Check:
    thrown = throw_dice(fight, check.actor, dice, check.name)
    faces = tuple(sorted([*kept, *thrown], key=_FACES.index))
    fight.emit(Cast(check.actor.id, check.name, faces))
    return check.replace(faces=faces)
