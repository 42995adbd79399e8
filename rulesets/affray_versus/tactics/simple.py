"""How fighters with no player behave, apart from `standard`'s betting.

Where a menu has no answer here, `standard` and `aggressive` take its first attack, and `defensive`
the first action that is not one.
"""

from collections import Counter

from affray import Action, Choice, View
from affray_versus.combatant import POOLS, Fighter
from affray_versus.ground import foes_in_range
from affray_versus.registry import rules
from affray_versus.rules.ambushes import sneak_attack, sucker_punch
from affray_versus.rules.checks import NUMBERS, Check, Faces
from affray_versus.rules.movement import advance, stay
from affray_versus.rules.withdrawal import withdraw
from affray_versus.state import Challenge
from affray_versus.tactics.estimates import vigour

_LIFE_FORCE_TO_SPARE = 10


@rules.tactic(["standard", "aggressive"], "close")
def close_the_gap(view: View, question: Choice[Action]) -> Action | None:
    return advance if advance in question.options else None


@rules.tactic("defensive", "close")
def keep_away(view: View, question: Choice[Action]) -> Action | None:
    return stay if stay in question.options else None


@rules.tactic("defensive", "bet")
def get_out(view: View, question: Choice[Action]) -> Action | None:
    """Winning a showdown is a hit, so one who never attacks stays in only when cornered."""
    return withdraw if withdraw in question.options else None


@rules.tactic("aggressive", "wager", "raise_to")
def wager_the_most(view: View, question: Choice[int]) -> int:
    return question.options[-1]


@rules.tactic("standard", "declare")
def ambush_the_surprised(view: View, question: Choice[Action]) -> Action | None:
    if view.me.in_combat or not any(map(_is_unwary, foes_in_range(view, view.me))):
        return None
    return next((each for each in (sneak_attack, sucker_punch) if each in question.options), None)


@rules.tactic("standard", "target")
def pick_a_target(view: View, question: Choice[Fighter]) -> Fighter | None:
    """An attack on one who is attacking you anyway risks nothing. Failing that, the weakest."""
    if question.about in (sneak_attack, sucker_punch):
        return next(filter(_is_unwary, question.options), None)
    me = view.me.id
    return min(
        question.options,
        key=lambda foe: (view.get(Challenge, foe.id).target != me, vigour(foe)),
    )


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


def _is_unwary(foe: Fighter) -> bool:
    return bool(foe.surprised and not foe.in_combat)
