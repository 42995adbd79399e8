"""`Why`: how a plugin says what decided an event, in a fight that is being recorded."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from affray.core.model.events import Event, Rolled
from affray.core.model.explanations import Explanation, Working, working_of
from affray.core.model.state import C
from affray.core.model.store import Store
from affray.core.model.terms import Sum, Term, combine, plus
from affray.core.recording.calls import Call, Calls
from affray.core.recording.causes import causes_of
from affray.core.rules.parts import Step, Value
from affray.core.rules.view import Situation

if TYPE_CHECKING:
    from affray.core.rules.wiring import Wiring

E = TypeVar("E", bound=Event)
S = TypeVar("S")


class Why(Situation[C]):
    """The board once an event is applied, the round so far, and the explanation being written.

    The choice of the action in progress, and whatever the rule has just asked or rolled, are tied
    to the event already. Say nothing here that someone who sees the event may not know.
    """

    __slots__ = ("_because", "_calls", "_numbers", "_verdict")

    def __init__(self, store: Store, wiring: Wiring, calls: Calls) -> None:
        super().__init__(store, wiring)
        self._calls = calls
        self._verdict: list[str] = []
        self._numbers: list[Working] = []
        self._because: list[Event] = []

    def subject(self, step: Step[S, Any]) -> S | None:
        """What this step was given, if the event is being emitted within it."""
        call = self._running(step)
        return call.subject if call else None

    def rolls(self, step: Step[Any, Any], gave: object) -> list[Rolled]:
        """The dice that this step has just rolled, house rules and all, if it `gave` that."""
        for call in self._calls.current.chain():
            if run := call.latest.get(step):
                return run.rolls() if run.result == gave else []
        return []

    def value(self, value: Value[Any]) -> Sum:
        """What this value came to when the rule last asked for it."""
        gathered = (call.terms.get(value) for call in self._calls.current.chain())
        return combine(next((terms for terms in gathered if terms is not None), []))

    def earlier(
        self, kind: type[E], who: str = "", during: Step[Any, Any] | None = None
    ) -> list[E]:
        """This round's events of that type with that `who`, or with none, oldest first.

        With `during`, only those since that step began, and none unless it is still running.
        """
        call = self._running(during) if during else None
        if during and not call:
            return []
        events = self._calls.events_of(who, call.after if call else 0)
        return [each for each in events if isinstance(each, kind)]

    def because(self, *events: Event) -> None:
        """Link to these earlier choices, rolls or lines."""
        self._because += events

    def number(self, name: str, number: Sum | int, rolls: Sequence[Rolled] = ()) -> None:
        """Show a number term by term. `rolls` are its dice: for a Sum, its term tagged `dice`."""
        if isinstance(number, int):
            terms = [plus(each.total, each.dice) for each in rolls]
            for term, roll in zip(terms, rolls, strict=True):
                self._calls.tie(term, [roll])
            number = Sum(number, tuple(terms))

        def rolls_of(term: Term) -> tuple[int, ...]:
            own = self._calls.rolls_of(term) or (rolls if "dice" in term.tags else ())
            return tuple([each.seq for each in own])

        self._numbers.append(working_of(name, number, rolls_of))

    def verdict(self, sentence: str) -> None:
        """Say how the numbers led to the result, for someone who has not read the rules."""
        self._verdict.append(sentence)

    def _running(self, step: Step[Any, Any]) -> Call | None:
        return next((call for call in self._calls.current.chain() if call.part is step), None)


def explain(
    event: Event, store: Store, wiring: Wiring, calls: Calls, *, by_house_rule: bool
) -> Explanation:
    """What the plugins say of an event, with what the engine itself can vouch for."""
    why: Why = Why(store, wiring, calls)
    for rule, explainer in wiring.explainers.get(type(event), ()):
        if rule in ("", event.rule):
            explainer(why, event)
    if not why._numbers:  # noqa: SLF001
        for name in event.__struct_fields__:
            if isinstance(number := getattr(event, name), Sum):
                why.number(name.replace("_", " ").capitalize(), number)
    verdict, numbers, named = why._verdict, why._numbers, why._because  # noqa: SLF001
    linked = {each.seq for each in (*named, *causes_of(event, store, calls, by_house_rule))}
    linked -= {seq for each in numbers for term in each.terms for seq in term.rolls}
    return Explanation(" ".join(verdict), tuple(numbers), tuple(sorted(linked)))
