"""Which tactics close with the foe, and which stay put."""

from affray import Action, Choice, View
from affray_versus.registry import rules
from affray_versus.rules.movement import advance, stay


@rules.tactic(["standard", "aggressive"], "close")
def close_the_gap(view: View, question: Choice[Action]) -> Action | None:
    return advance if advance in question.options else None


@rules.tactic("defensive", "close")
def keep_away(view: View, question: Choice[Action]) -> Action | None:
    return stay if stay in question.options else None
