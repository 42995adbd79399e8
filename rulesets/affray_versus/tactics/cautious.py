"""`cautious`, which plays as `standard` does until it is badly hurt."""

from affray import Action, Choice, View
from affray_versus.registry import rules
from affray_versus.rules.declarations import flee_cautiously

badly_hurt = rules.dial(
    "badly_hurt", 0.5, "If cautious, flee with this share of health or less.", tries=[0.25, 0.75]
)


@rules.tactic("cautious", "declare")
def leave_when_hurt(view: View, question: Choice[Action]) -> Action | None:
    is_badly_hurt = view.health(view.me) <= view.dial(badly_hurt)
    return flee_cautiously if is_badly_hurt and flee_cautiously in question.options else None
