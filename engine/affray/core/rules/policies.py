"""Simple rules of thumb that a side lays over its tactic, such as "when hurt, never charge"."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from msgspec.structs import replace

from affray.core.model.combatants import Combatant
from affray.core.model.questions import Choice, option_key
from affray.core.model.records import Record
from affray.core.rules.tactics import Answerer, default_answer, first_answer
from affray.core.rules.view import View

When = Literal["always", "hurt", "unhurt", "outnumbered", "outnumbering"]
_HURT = 0.5


class Policy(Record, omit_defaults=True):
    """For one question and `when` it applies: an answer to `choose` or to `avoid`, or, among
    combatants, which to `pick`. With no `side` it is everyone's.
    """

    question: str
    choose: str | None = None
    avoid: str | None = None
    pick: Literal["weakest", "strongest"] | None = None
    when: When = "always"
    side: str | None = None


_HOLDS: dict[When, Callable[[View], bool]] = {
    "always": lambda view: True,
    "hurt": lambda view: view.health(view.me) <= _HURT,
    "unhurt": lambda view: view.health(view.me) > _HURT,
    "outnumbered": lambda view: 2 * len(view.members(view.me.side)) < len(view.standing),
    "outnumbering": lambda view: 2 * len(view.members(view.me.side)) > len(view.standing),
}


def following(policy: Policy, tactic: Sequence[Answerer]) -> Answerer:
    """Answers as the policy says. What it leaves open goes to the `tactic` beneath it."""
    holds = _HOLDS[policy.when]
    named = policy.choose or policy.avoid

    def answer(view: View, question: Choice[Any]) -> Any:
        if policy.side not in (None, view.me.side) or not holds(view):
            return None
        if policy.pick:
            people = [each for each in question.options if isinstance(each, Combatant)]
            return (min if policy.pick == "weakest" else max)(people, key=view.health, default=None)
        if policy.choose is not None:
            return next((each for each in question.options if option_key(each) == named), None)
        others = [each for each in question.options if option_key(each) != named]
        if not others:
            return None
        default = question.default if question.default in others else None
        narrowed = replace(question, options=others, default=default)
        advice = first_answer(tactic, view, narrowed)
        return advice if advice in others else default_answer(narrowed)

    return answer
