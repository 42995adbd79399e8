"""Which tactics close with the foe, how fast, and which stay put."""

from affray import Action, Choice, View
from affray_versus.combatant import ADULT_LIFE
from affray_versus.registry import rules
from affray_versus.rules.movement import advance, stay, walk

# 16 is two hands at the highest wager.
reserve = rules.dial(
    "reserve", 16, "Walk, to save it for the cards, with this much Sweat or less.", tries=[0, 32]
)
frail = rules.dial(
    "frail",
    0.5,
    "Let sturdier friends go first, with this share of an adult's Blood or less.",
    tries=[0, 0.75],
)
# After this round it hurries whatever the cost, or a long chase would never end.
_PATIENCE = 20


@rules.tactic("standard", "close")
def pace_itself(view: View, question: Choice[Action]) -> Action | None:
    is_short = 0 < view.me.spare("sweat") <= view.dial(reserve)
    if (is_short or _keeps_back(view)) and view.round <= _PATIENCE and walk in question.options:
        return walk
    return close_the_gap(view, question)


def _keeps_back(view: View) -> bool:
    """The frail follow until the sturdy are in combat. With no missiles, staying out is no help."""
    me, little = view.me, view.dial(frail) * ADULT_LIFE["blood"]
    if me.in_combat or me.blood > little:
        return False
    sturdy = [each for each in view.members(me.side) if each.blood > little and each.can_step]
    return bool(sturdy) and not any(each.in_combat for each in sturdy)


@rules.tactic("aggressive", "close")
def close_the_gap(view: View, question: Choice[Action]) -> Action | None:
    return advance if advance in question.options else None


@rules.tactic("defensive", "close")
def keep_away(view: View, question: Choice[Action]) -> Action | None:
    return stay if stay in question.options else None
