"""How `aggressive` and `defensive` bet."""

from affray import Action, Choice, View
from affray_versus.registry import rules
from affray_versus.rules.withdrawal import withdraw


@rules.tactic("defensive", "bet")
def get_out(view: View, question: Choice[Action]) -> Action | None:
    """Winning a showdown is a hit, so one who never attacks stays in only when cornered."""
    return withdraw if withdraw in question.options else None


@rules.tactic("aggressive", "wager", "raise_to")
def wager_the_most(view: View, question: Choice[int]) -> int:
    return question.options[-1]
