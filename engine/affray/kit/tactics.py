"""Parts of tactics that suit any game: fleeing when badly hurt, and sheltering behind friends."""

from collections.abc import Callable

from affray.core.model.questions import Choice
from affray.core.model.state import C
from affray.core.rules.parts import Action
from affray.core.rules.view import View
from affray.rulebook.retreats import RETREATING
from affray.rulebook.rules import Rules

# In a larger host everyone takes a place in the line, which also saves comparing every pair.
_LARGEST_BAND = 12


def add_badly_hurt(rules: Rules) -> Callable[[View[C]], bool]:
    """Declare the dial `badly_hurt`. Returns the test of whether a view's `me` has reached it."""
    dial = rules.dial(
        "badly_hurt",
        0.5,
        "If cautious, flee with this share of health or less.",
        tries=[0.25, 0.75],
    )
    return lambda view: view.health(view.me) <= view.dial(dial)


def add_cautious_tactic(rules: Rules, menu: str, flee: Action) -> None:
    """Declare `cautious`, which plays as `standard` but picks `flee` from `menu` if badly hurt.

    A side that retreats leaves in the same way.
    """
    is_badly_hurt: Callable[[View], bool] = add_badly_hurt(rules)

    @rules.tactic("cautious", menu)
    def leave_when_hurt(view: View, question: Choice[Action]) -> Action | None:
        return retreat(view, question) if is_badly_hurt(view) else None

    @rules.tactic(RETREATING, menu)
    def retreat(view: View, question: Choice[Action]) -> Action | None:
        return flee if flee in question.options else None


def sturdier_friends(view: View[C], sturdiness: Callable[[C], float], least: float) -> list[C]:
    """The friends of `least` sturdiness or more who can act, whom the frail can keep behind.

    A side of more than 12 has none.
    """
    band = view.members(view.me.side)
    if len(band) > _LARGEST_BAND:
        return []
    sturdy = [each for each in band if each is not view.me and sturdiness(each) >= least]
    return list(filter(view.can_act, sturdy))
