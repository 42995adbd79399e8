"""Which dice of a check to reroll, which is the same for every tactic."""

from collections import Counter

from affray import Choice, View
from affray_versus.combatant import POOLS
from affray_versus.registry import rules
from affray_versus.rules.checks import NUMBERS, Check, Faces

_LIFE_FORCE_TO_SPARE = 10


@rules.tactic(["standard", "aggressive", "defensive"], "reroll")
def chase_pairs(view: View, question: Choice[Faces]) -> Faces | None:
    """Keep the check's life force and the best numbers to pair with it, and reroll the rest."""
    check: Check = question.about
    pairs = len(check.faces) // 2
    force = min(check.faces.count(check.life_force), pairs)
    good = sorted((face for face in check.faces if face in NUMBERS[1:]), reverse=True)
    kept = [check.life_force] * force + good[: min(force + 1, pairs)]
    unwanted = Counter(check.faces) - Counter(kept)
    for pool in POOLS:
        if check.is_locked(pool) and view.me.spare(pool) < _LIFE_FORCE_TO_SPARE:
            del unwanted[pool]
    return max((each for each in question.options if Counter(each) <= unwanted), key=len)
