"""`ATTACK`, `DEFENSE` and `HARM` as terms, for a game whose points are those of a d20."""

from collections.abc import Sequence

from msgspec.structs import replace

from affray.core.fight import Fight
from affray.core.model.combat import Swing
from affray.core.model.terms import Sum, Term, at_least, combine
from affray.core.rules.vocabulary import ATTACK, DEFENSE

_STAGES = ("add", "suppress", "multiply", "override", "at_least", "at_most")
_NO_LESS_THAN_NONE = at_least(0, "harm does not heal")


def as_additions(terms: Sequence[Term]) -> list[Term]:
    """Each term as what it adds to the total, so that it leaves any other terms alone."""
    staged = sorted(terms, key=lambda term: _STAGES.index(term.operation))
    additions, before = [], 0
    for count, term in enumerate(staged, 1):
        total = combine(staged[:count]).total
        if term.operation == "add" and term.amount == total - before and not term.suppressed:
            additions.append(term)
        elif total != before:
            additions.append(Term(total - before, term.label, rule=term.rule))
        before = total
    return additions


def bonuses_to_hit(fight: Fight, swing: Swing) -> list[Term]:
    """What `ATTACK` adds to a d20, and `DEFENSE` takes off it."""
    return as_additions(fight.terms(ATTACK, swing)) + defense_to_hit(fight, swing)


def defense_to_hit(fight: Fight, swing: Swing, *ignoring: str) -> list[Term]:
    """What `DEFENSE` takes off a d20, `ignoring` terms that have those tags."""
    terms = [each for each in fight.terms(DEFENSE, swing) if not {*ignoring} & {*each.tags}]
    return [
        replace(term, amount=-term.amount, label=f"{term.label} (the target's defence)", tags=())
        for term in as_additions(terms)
    ]


def after_harm(fight: Fight, swing: Swing, dealt: Sum) -> Sum:
    """What `HARM` leaves of a hit's finished damage, which may be nothing."""
    if not (terms := fight.harm_terms(swing)):
        return dealt
    left = combine([*as_additions(dealt.terms), *terms])
    return left if left.total >= 0 else combine([*left.terms, _NO_LESS_THAN_NONE])


def is_shrugged_off(dealt: Sum, left: Sum) -> bool:
    """Whether `HARM` has left a hit with no effect. One that was only `blocked` still touches."""
    unblocked = [term for term in left.terms if "blocked" not in term.tags]
    return left.total <= 0 < dealt.total and combine(unblocked).total <= 0
