"""Which dice of a check to reroll, which is the same for every tactic."""

from collections import Counter

from affray import Choice, View
from affray_versus.combatant import POOLS
from affray_versus.registry import rules
from affray_versus.rules.checks import Check, Faces

_LIFE_FORCE_TO_SPARE = 10
_GOOD_NUMBERS = ("2", "3")


@rules.tactic(["standard", "aggressive", "defensive"], "reroll")
def chase_pairs(view: View, question: Choice[Faces]) -> Faces | None:
    """Keep the check's life force and the best numbers to pair with it, and reroll the rest."""
    check: Check = question.about
    most_pairs = len(check.faces) // 2
    force_dice = min(check.faces.count(check.life_force), most_pairs)
    good = sorted((face for face in check.faces if face in _GOOD_NUMBERS), reverse=True)
    # One number more than can be paired now is kept, in the hope of more life force.
    kept = [check.life_force] * force_dice + good[: min(force_dice + 1, most_pairs)]
    unwanted = Counter(check.faces) - Counter(kept)
    if view.me.spare(check.life_force) < _LIFE_FORCE_TO_SPARE:
        for pool in filter(check.is_locked, POOLS):
            del unwanted[pool]
    return max((each for each in question.options if Counter(each) <= unwanted), key=len)
