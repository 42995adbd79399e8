"""Which rule is running, what caused it, and which rules have made a difference."""

from collections import defaultdict
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


class Trace:
    """`activity` counts every use of the Fight, so a patch that adds to it has done something.

    In a recorded fight, `cause` and `choices` (the latest, by party) hold the `seq` of events.
    """

    __slots__ = ("activity", "cause", "choices", "depth", "fired", "rule")

    def __init__(self) -> None:
        self.rule = "affray"
        self.depth = 0
        self.activity = 0
        self.fired: defaultdict[str, int] = defaultdict(int)
        self.cause: int | None = None
        self.choices: dict[str, int] = {}

    def under(self, rule: str, cause: int | None, function: Callable[..., T], *given: object) -> T:
        """Call a rule's function, so that the events that it emits carry its id and this cause."""
        outer = self.rule, self.cause
        self.rule, self.cause = rule, cause
        self.fired.setdefault(rule, 0)
        result = function(*given)
        self.rule, self.cause = outer
        return result

    def note_choice(self, who: str, seq: int, *, of_an_action: bool) -> None:
        """A menu's answer causes its own action, whenever that runs, and not the rest of the phase.

        Any other answer becomes the cause of whatever is going on.
        """
        if of_an_action:
            self.choices[who] = seq
            return
        self.choices.setdefault(who, seq)
        if self.cause:
            self.cause = seq
