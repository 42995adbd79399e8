"""A Fight that stamps, tells and hands on every event, and takes inputs from outside."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from affray.core import limits
from affray.core.dice import Dice
from affray.core.errors import RuleError
from affray.core.events import Corrected, Declared, Drawn, Event, Rolled, RoundBegan
from affray.core.fight import Fight, keyed_faces, throw, unregistered
from affray.core.inputs import Amendment, Inputs, Slot
from affray.core.parties import Combatant, Party, Side, side_id
from affray.core.parts import Action, Part, Phase, Step, Value
from affray.core.questions import Choice, option_key, option_label, question_id
from affray.core.rng import Keys
from affray.core.state import Board, Store
from affray.core.tactics import LegalActions
from affray.core.terms import Sum, Term, combine
from affray.core.wiring import Wiring, apply_event

S = TypeVar("S")
T = TypeVar("T")


class Journal:
    """Takes the events of a fight as they happen. This one keeps them in a list."""

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self.events = list(events)

    def next_seq(self) -> int:
        return len(self.events) + 1

    def add(self, event: Event, store: Store) -> bool:
        """Take an applied event. Returns whether it is news, which observers should hear."""
        self.events.append(event)
        return True


class RecordedFight(Fight[Any]):
    """Runs the same rules on the same dice as a plain Fight, and says what happened and why."""

    __slots__ = (
        "_amendments", "_board", "_cause", "_inputs", "_journal", "_last_declared", "_round_began",
        "_seen",
    )  # fmt: skip

    def __init__(
        self, wiring: Wiring, store: Store, keys: Keys, journal: Journal, inputs: Inputs
    ) -> None:
        super().__init__(wiring, store, keys)
        self._journal = journal
        self._inputs = inputs
        self._board: Board = Board(store)
        self._seen: Counter[tuple[type[Event], str, str]] = Counter()
        self._last_declared: dict[str, int] = {}
        self._round_began: int | None = None
        self._cause: int | None = None
        self._amendments: list[Amendment] = []

    def run(self, step: Step[S, T], subject: S) -> T:
        if step not in self._steps:
            raise RuleError(f"{step!r} is not a step of this rulebook")
        actor = subject if isinstance(subject, Combatant) else getattr(subject, "actor", None)
        declared = self._last_declared.get(getattr(actor, "id", ""))
        # An action is caused by its choosing. Within it the outermost actor's choice stays the
        # cause, so that a free attack is caused by the one who fled.
        cause = (declared or self._cause) if isinstance(step, Action) else (self._cause or declared)
        result: T = self._under(step, cause, self._steps[step], subject)
        return result

    def value(self, value: Value[S], subject: S) -> Sum:
        terms: list[Term] = []
        for modifier, function in self._wiring.modifiers[value].items():
            found = function(self, subject)
            own = [found] if isinstance(found, Term) else [] if found is None else list(found)
            terms += [replace(term, rule=modifier.id) for term in own]
            if own:
                self._fired.setdefault(modifier.id, 1)
        return combine(terms)

    def emit(self, event: Event) -> None:
        self._activity += 1
        if isinstance(event, RoundBegan):
            self._seen.clear()
            self._last_declared.clear()
            self._cause = self._round_began = None
        self._react(self._record(event))

    def roll(self, who: Party, dice: Dice | str, purpose: str) -> int:
        return self._roll(who, Dice(str(dice)), purpose).total

    def roll_each(self, who: Party, dice: Dice | str, purpose: str) -> tuple[int, ...]:
        return self._roll(who, Dice(str(dice)), purpose).faces

    def draw(
        self, who: Party, deck: Sequence[str], cards: int, purpose: str, *, secret: bool = False
    ) -> tuple[str, ...]:
        self._refuse_before_round_one()
        seeded = super().draw(who, deck, cards, purpose)
        if not seeded:
            return ()
        slot = self._take_slot(Drawn, who, purpose)
        drawn, given = self._inputs.cards(slot, deck, seeded) or (seeded, False)
        self.emit(Drawn(who.id, purpose, drawn, given, audience=(who.id,) if secret else None))
        return drawn

    def _roll(self, who: Party, dice: Dice, purpose: str) -> Rolled:
        self._refuse_before_round_one()
        seeded = partial(keyed_faces, self._keys.take(who.id, purpose))
        slot = self._take_slot(Rolled, who, purpose)
        # A flat number, such as a damage of 3, has no dice for anyone to supply.
        faces = throw(dice, seeded())
        faces, given = (faces and self._inputs.faces(slot, dice, seeded)) or (faces, False)
        rolled = Rolled(who.id, purpose, str(dice), faces, dice.total(faces), given)
        self.emit(rolled)
        return rolled

    def ask(self, who: Party, question: Choice[T]) -> T:
        if len(question.options) == 1:
            return self._take_only_option(who, question)
        return self._decide(who, question)

    def _decide(self, who: Party, question: Choice[T]) -> T:
        self._refuse_before_round_one()
        # The tactic always speaks, so that its own dice run the same whoever has the last word.
        advice = super()._decide(who, question)
        if isinstance(question.options, LegalActions):
            question = replace(question, options=tuple(iter(question.options)))
            if len(question.options) == 1:
                return self._take_only_option(who, question)
        slot = self._take_slot(Declared, who, question_id(question))
        answer, given = self._inputs.answer(slot, who, question, advice) or (advice, False)
        side = side_id(who.side) if isinstance(who, Combatant) else who.id
        declared = self._record(
            Declared(
                who.id,
                slot.purpose,
                option_key(answer),
                given,
                kind="declaration",
                text=f"{who.name}: {question.prompt} {option_label(answer)}",
                audience=(side,) if question.secret else None,
            )
        )
        # A menu's answer causes its own action, whenever that runs, and not the rest of the phase.
        if isinstance(answer, Action) or isinstance(question.about, Action):
            self._last_declared[who.id] = declared.seq
        else:
            self._last_declared.setdefault(who.id, declared.seq)
            self._cause = self._cause and declared.seq
        self._react(declared)
        return answer

    def _take_only_option(self, who: Party, question: Choice[T]) -> T:
        only = question.options[0]
        self._inputs.forced(Slot(self.round, Declared, who.id, question_id(question), 0), only)
        return only

    def _take_slot(self, kind: type[Event], who: Party, purpose: str) -> Slot:
        nth = self._seen[kind, who.id, purpose]
        self._seen[kind, who.id, purpose] = nth + 1
        return Slot(self.round, kind, who.id, purpose, nth)

    def _refuse_before_round_one(self) -> None:
        if not self.round:
            raise RuleError("an opening is the same in every fight, so it cannot ask, roll or draw")

    def _record(self, event: Event) -> Event:
        if type(event) not in self._reactions:
            raise unregistered(event)
        for role in ("who", "target"):
            if isinstance(getattr(event, role, None), Combatant | Side):
                raise RuleError(
                    f"an event holds ids, so give {type(event).__name__} the {role}'s .id"
                )
        seq = self._journal.next_seq()
        if seq > limits.EVENTS:
            raise RuleError(f"the fight passed the limit of {limits.EVENTS:,} events")
        apply_event(event, self._state, self._reactions[type(event)][0])
        event = replace(
            event,
            seq=seq,
            round=self.round,
            rule=self._rule,
            cause=self._cause or self._round_began,
            text=event.text or event.tell(self._board),
            minor=event.minor or event.bookkeeping,
        )
        if isinstance(event, RoundBegan):
            self._round_began = seq
        if self._journal.add(event, self._store):
            for observer in self._wiring.listeners.observers[type(event)]:
                observer(event, self._board)
        self._take_amendments(event)
        return event

    def _react(self, event: Event) -> None:
        outer = self._cause
        for trigger in self._reactions[type(event)][1]:
            self._cause = event.seq
            trigger(self, event)
        self._cause = outer

    def _take_amendments(self, after: Event) -> None:
        """One that falls due during another waits for it, so corrections never interleave."""
        already_amending = bool(self._amendments)
        self._amendments += self._inputs.amendments(after)
        while self._amendments and not already_amending:
            self._under(
                self._amendments[0].correction, None, RecordedFight._amend, self._amendments[0]
            )
            self._amendments.pop(0)

    def _amend(self, amendment: Amendment) -> None:
        who, correction = amendment.who, amendment.correction
        event = self._record(Corrected(who, correction.name, amendment.typed, kind="declaration"))
        self._cause = event.seq
        correction.function(self, self[who], amendment.value)
        self._react(event)

    def _under(
        self, rule: Part, cause: int | None, function: Callable[..., T], *subjects: object
    ) -> T:
        """Call a rule's function so that the events it emits carry its id and this cause."""
        outer = self._rule, self._cause
        self._rule, self._cause = rule.id, cause
        self._fired.setdefault(rule.id, 0)
        result = function(self, *subjects)
        self._rule, self._cause = outer
        return result

    def _phases(self) -> Sequence[Callable[[Any], None]]:
        return [partial(_run_phase, *entry) for entry in self._wiring.phases.items()]

    def _open(self, muster: Iterable[Event]) -> None:
        """Everything before round 1."""
        for event in muster:
            self._record(event)
        for phase, function in self._wiring.openings.items():
            _run_phase(phase, function, self)

    def _close(self) -> None:
        self._record(self._result())


def _run_phase(phase: Phase, function: Callable[[Fight], None], fight: RecordedFight) -> None:
    fight._under(phase, None, function)
