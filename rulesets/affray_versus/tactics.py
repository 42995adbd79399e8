"""How fighters with no player behave. Where a menu has no answer here, `standard` and
`aggressive` take its first attack, and `defensive` the first action that is not one.
"""

from collections import Counter
from collections.abc import Sequence

from affray import Action, Choice, View
from affray_versus.betting import higher_wagers, hold, raise_wager
from affray_versus.book import rules
from affray_versus.checks import NUMBERS, Check, Faces
from affray_versus.closing import advance, stay
from affray_versus.fighter import POOLS, Fighter
from affray_versus.ground import foes_in_range
from affray_versus.reckoning import chance_of_winning, usual_chance
from affray_versus.slices import Challenge, Seat, pot_of
from affray_versus.sneaking import sneak_attack, sucker_punch
from affray_versus.tables import results
from affray_versus.withdrawing import withdraw

_STRONG, _FAIR = 0.55, 0.45
_BLUFFS = 0.08
# Shares of the usual chance. It takes a worse hand to give up a wager than to refuse a raise.
_NOT_WORTH_MATCHING, _HOPELESS = 0.7, 0.35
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
        key=lambda foe: (
            view.get(Challenge, foe.id).target != me,
            min(foe.blood / foe.max_blood, foe.tears / foe.max_tears),
        ),
    )


@rules.tactic("standard", "wager")
def open_on_the_cards(view: View, question: Choice[int]) -> int:
    wanted = _worth_wagering(view, chance_of_winning(view), question.options)
    return max(wanted, question.options[0])


@rules.tactic("standard", "bet")
def bet_on_the_cards(view: View, question: Choice[Action]) -> Action | None:
    """Raise on good cards or as a bluff, and withdraw from bad ones when a hit would hurt."""
    seat, stake = view.get(Seat, view.me.id), pot_of(view, view.me).stake
    chance = chance_of_winning(view)
    higher = higher_wagers(view, view.me)
    if higher and _worth_wagering(view, chance, higher) > stake and raise_wager in question.options:
        return raise_wager
    share = _NOT_WORTH_MATCHING if seat.wager < stake else _HOPELESS
    if (
        chance < share
        and chance < share * usual_chance(view)
        and any(view.get(Seat, opponent).wager > 1 for opponent in seat.opponents)
        and withdraw in question.options
    ):
        return withdraw
    return hold if hold in question.options else None


@rules.tactic("standard", "raise_to")
def raise_on_the_cards(view: View, question: Choice[int]) -> int:
    """A raise that the cards do not justify is a bluff, and a bluff has to look strong."""
    chance = chance_of_winning(view)
    wanted = _honest_wager(view, chance, question.options[-1])
    return wanted if wanted in question.options else question.options[-1]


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


def _worth_wagering(view: View, chance: float, amounts: Sequence[int]) -> int:
    if chance < _FAIR and view.chance("bluff") < _BLUFFS:
        return amounts[-1]
    return _honest_wager(view, chance, amounts[-1])


def _honest_wager(view: View, chance: float, most: int) -> int:
    """The least that buys the level of damage which the cards deserve and Sweat can pay for."""
    if chance < _FAIR:
        return 0
    levels = sorted([row.least_win for row in view.table(results).values()])
    deserved = levels if chance >= _STRONG else levels[:2]
    return max([each for each in deserved if each <= most], default=0)
