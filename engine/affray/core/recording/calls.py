"""The current round of a recorded fight as a tree: which rule called which, and what each emitted.

It is what lets a line be tied to the very dice that made it, with no guessing afterwards.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar

from affray.core.model.events import Event, Rolled
from affray.core.model.terms import Term
from affray.core.rules.parts import Modifier, Part

if TYPE_CHECKING:
    from affray.core.fight import Fight

T = TypeVar("T")


class Call:
    """One run of a phase, step or modifier. With no `part` it is a reaction, such as a trigger.

    `items` are the events that it emitted and the calls that emitted any, in order. `latest` has
    its last call of each step, and `terms` what it last gathered for each value.
    """

    __slots__ = ("after", "items", "latest", "parent", "part", "result", "subject", "terms")

    def __init__(self, part: Part | None, subject: Any, parent: Call | None, after: int) -> None:
        self.part, self.subject, self.parent = part, subject, parent
        self.after = after
        """The `seq` of the last event before it began."""
        self.result: Any = None
        self.items: list[Event | Call] = []
        self.latest: dict[Part | None, Call] = {}
        self.terms: dict[Part, list[Term]] = {}

    def chain(self) -> Iterator[Call]:
        """This call and its callers, as far as a reaction, which is no part of what set it off."""
        call: Call | None = self
        while call:
            yield call
            call = call.parent if call.part else None

    def events(self) -> Iterator[Event]:
        """All that it and its steps emitted. What modifiers and reactions did is their own."""
        for item in self.items:
            if isinstance(item, Event):
                yield item
            elif item.part and not isinstance(item.part, Modifier):
                yield from item.events()

    def rolls(self) -> list[Rolled]:
        return [each for each in self.events() if isinstance(each, Rolled) and each.faces]


class Calls:
    """`current` is the rule that is running, or outside any rule the root of the tree."""

    def __init__(self) -> None:
        self.fight: Fight | None = None
        self._last_seq = 0
        self.begin_round()

    def begin_round(self) -> None:
        """Nothing is tied across rounds, since a fight may be taken up at the start of any."""
        self.current = Call(None, None, None, self._last_seq)
        self._by_party: defaultdict[str, list[Event]] = defaultdict(list)
        # A term is kept beside its id, so that no other can be given the same one.
        self._rolls_of: dict[int, tuple[Term, list[Rolled]]] = {}

    def run(self, part: Part | None, subject: Any, function: Callable[..., T], *given: Any) -> T:
        parent = self.current
        call = self.current = Call(part, subject, parent, self._last_seq)
        result = call.result = function(*given)
        self.current, parent.latest[part] = parent, call
        if call.items:
            parent.items.append(call)
        return result

    def add(self, event: Event) -> None:
        self._last_seq = event.seq
        self.current.items.append(event)
        self._by_party[party_of(event)].append(event)

    def events_of(self, who: str, after: int = 0) -> list[Event]:
        events = self._by_party[who]
        return events[bisect_left(events, after + 1, key=attrgetter("seq")) :]

    def tie(self, term: Term, rolls: list[Rolled]) -> None:
        self._rolls_of[id(term)] = term, rolls

    def rolls_of(self, term: Term) -> list[Rolled]:
        """Those that its modifier made, wherever the term has been passed since."""
        return self._rolls_of.get(id(term), (term, []))[1]


def party_of(event: Event, role: str = "who") -> str:
    party = getattr(event, role, "")
    return party if isinstance(party, str) else ""
