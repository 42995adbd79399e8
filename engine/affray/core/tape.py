"""The current round of a fight: the board that it began with, and every input and event since."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from msgspec import UNSET

from affray.core.errors import RuleError
from affray.core.inputs import Inputs, Slot, Supplied
from affray.core.model.combatants import Combatant, Party, side_id
from affray.core.model.dice import Dice, keyed_faces, throw
from affray.core.model.events import Declared, Drawn, Event, Rolled
from affray.core.model.questions import Choice, option_key, option_label, question_id
from affray.core.model.store import Store

T = TypeVar("T")


class Tape:
    """Takes each input from `inputs`, or failing that the tactic or the seed, and makes its event.

    `start` and `events` are all that a fork needs. An `adviser` may improve on a tactic's advice.
    """

    def __init__(self, inputs: Inputs, store: Store) -> None:
        self.inputs, self.start = inputs, store
        self.events: list[Event] = []
        self.adviser: Callable[[Slot, Party, Choice[Any], Any], Any] | None = None
        self._store = store
        self._taken: Counter[tuple[type[Event], str, str]] = Counter()

    def begin_round(self) -> None:
        self.start, self.events = self._store.copy(), []
        self._taken.clear()

    def roll(
        self, who: Party, dice: Dice, purpose: str, key: int, *, total_will_do: bool
    ) -> Rolled:
        slot, seeded = self._next_slot(Rolled, who, purpose), partial(keyed_faces, key)
        roll = Supplied(throw(dice, seeded()), given=False)
        # A flat number, such as a damage of 3, has no dice for anyone to supply.
        if roll.value:
            roll = self.inputs.faces(slot, dice, seeded, total_will_do=total_will_do) or roll
        faces, only_total = roll.value, roll.only_total or UNSET
        return Rolled(who.id, purpose, str(dice), faces, dice.total(faces), roll.given, only_total)

    def draw(
        self,
        who: Party,
        deck: Sequence[str],
        purpose: str,
        seeded: tuple[str, ...],
        *,
        secret: bool,
    ) -> Drawn:
        slot = self._next_slot(Drawn, who, purpose)
        supply = self.inputs.secret_cards if secret else self.inputs.cards
        cards, given, *_ = supply(slot, deck, seeded) or (seeded, False)
        return Drawn(who.id, purpose, cards, given, audience=(who.id,) if secret else None)

    def answer(self, who: Party, question: Choice[T], advice: T) -> tuple[T, Declared]:
        slot = self._next_slot(Declared, who, question_id(question))
        if self.adviser:
            advice = self.adviser(slot, who, question, advice)
        supplied = self.inputs.answer(slot, who, question, advice) or Supplied(advice, given=False)
        answer = supplied.value
        side = side_id(who.side) if isinstance(who, Combatant) else who.id
        declared = Declared(
            who.id,
            slot.purpose,
            option_key(answer),
            supplied.given,
            kind="declaration",
            text=f"{who.name}: {question.prompt} {option_label(answer)}",
            audience=(side,) if question.secret else None,
        )
        return answer, declared.replace(ordered=True) if supplied.ordered else declared

    def pass_over(self, who: Party, question: Choice[T]) -> None:
        """A question with one option is not asked, though a script may still mention it."""
        slot = Slot(self._store.round, Declared, who.id, question_id(question), 0)
        self.inputs.forced(slot, question.options[0])

    def _next_slot(self, kind: type[Event], who: Party, purpose: str) -> Slot:
        if not self._store.round:
            raise RuleError("an opening is the same in every fight, so it cannot ask, roll or draw")
        nth = self._taken[kind, who.id, purpose]
        self._taken[kind, who.id, purpose] = nth + 1
        return Slot(self._store.round, kind, who.id, purpose, nth)
