"""`cautious`, which plays as `standard` does until it is badly hurt."""

from affray import Action, Choice, View
from affray_melee_phase.combatant import Character
from affray_melee_phase.registry import rules
from affray_melee_phase.rules.movement import flee_cautiously

badly_hurt = rules.dial(
    "badly_hurt", 0.5, "If cautious, flee with this share of health or less.", tries=[0.25, 0.75]
)


@rules.tactic("cautious", "movement")
def leave_when_hurt(view: View[Character], question: Choice[Action]) -> Action | None:
    is_badly_hurt = view.health(view.me) <= view.dial(badly_hurt)
    return flee_cautiously if is_badly_hurt and flee_cautiously in question.options else None
