"""Which tactics close with the foe, how fast, and which stay put."""

from affray import Action, Choice, View
from affray_versus.registry import rules
from affray_versus.rules.movement import advance, stay, walk

# The Sweat that `standard` keeps for the cards: two hands at the highest wager.
_RESERVE = 16
# After this round it hurries whatever the cost, or a long chase would never end.
_PATIENCE = 20


@rules.tactic("standard", "close")
def save_breath(view: View, question: Choice[Action]) -> Action | None:
    is_short = 0 < view.me.spare("sweat") <= _RESERVE
    if is_short and view.round <= _PATIENCE and walk in question.options:
        return walk
    return close_the_gap(view, question)


@rules.tactic("aggressive", "close")
def close_the_gap(view: View, question: Choice[Action]) -> Action | None:
    return advance if advance in question.options else None


@rules.tactic("defensive", "close")
def keep_away(view: View, question: Choice[Action]) -> Action | None:
    return stay if stay in question.options else None
