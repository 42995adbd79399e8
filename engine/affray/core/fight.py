"""The one port through which rules ask, roll, draw, emit events and run steps."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar

from affray.core import limits
from affray.core.dice import Dice, keyed_faces, keyed_total, throw
from affray.core.errors import RuleError
from affray.core.events import Event, Noted
from affray.core.field import Field
from affray.core.parties import Combatant, GameMaster, Party, Side
from affray.core.parts import Act, Menu, Step, Value
from affray.core.questions import Choice, option_key, question_id
from affray.core.rng import bits
from affray.core.state import C
from affray.core.tactics import LegalActions, default_answer
from affray.core.terms import Sum, Term, combine
from affray.core.view import Situation, View
from affray.core.wiring import apply_event

if TYPE_CHECKING:
    from affray.core.referee import Referee

S = TypeVar("S")
T = TypeVar("T")
_NOTHING = Sum(0)


class Fight(Situation[C]):
    """A fight in progress, as its rules see it.

    Tactics answer and the seed rolls. If the fight has a tape, each answer and roll then goes to
    it, where a person, a script or an earlier log may have the last word.
    """

    __slots__ = (
        "_keys",
        "_reactions",
        "_referee",
        "_state",
        "_steps",
        "_tape",
        "_trace",
        "_view",
        "_wiring",
        "field",
    )

    field: Field

    def __init__(self, referee: Referee) -> None:
        # Each is used thousands of times in a fight, so it is looked up once.
        self._referee, self._wiring = referee, referee.wiring
        self._store, self._settings = referee.store, referee.wiring.settings
        self._steps, self._reactions = referee.wiring.steps, referee.wiring.reactions
        self._keys, self._trace, self._tape = referee.keys, referee.trace, referee.tape
        self._state = referee.state
        # The field never changes, and as a plain attribute it saves a duel 1% over a property.
        self.field = referee.store.field
        self._view: View = View(referee.store, referee.wiring.settings, referee.keys)

    def run(self, step: Step[S, T], subject: S) -> T:
        """Run a step as the rulebook has it, house rules and all."""
        result: T = self._steps[step](self, subject)
        return result

    def value(self, value: Value[S], subject: S) -> Sum:
        """Gather the terms of every modifier of this value, and combine them."""
        terms: list[Term] = []
        for modifier in self._wiring.modifiers[value].values():
            if (found := modifier(self, subject)) is None:
                continue
            if type(found) is Term:
                terms.append(found)
            else:
                terms += found
        return combine(terms) if terms else _NOTHING

    def emit(self, event: Event) -> None:
        """Make something happen: apply the event, then run the triggers on it."""
        trace = self._trace
        trace.activity += 1
        if trace.activity > limits.EVENTS:
            raise RuleError(f"the fight passed the limit of {limits.EVENTS:,} events")
        try:
            reducers, triggers = self._reactions[type(event)]
        except KeyError:
            raise _unregistered(event) from None
        if reducers:
            apply_event(event, reducers, self._store, self._state)
        if self._tape:
            event = self._referee.announce(self, event)
        for trigger in triggers:
            trigger(self, event)

    def note(self, who: Party, text: str) -> None:
        """Add a line to the narration."""
        self.emit(Noted(who.id, text=text))

    def roll(self, who: Party, dice: Dice | str, purpose: str) -> int:
        """Roll and total. `purpose` is a short word, by which the roll is keyed and scripted."""
        if not isinstance(dice, Dice):
            dice = Dice(dice)
        if self._tape:
            return dice.total(self.roll_each(who, dice, purpose))
        self._trace.activity += 1
        return keyed_total(dice, self._keys.take(who.id, purpose))

    def roll_each(self, who: Party, dice: Dice | str, purpose: str) -> tuple[int, ...]:
        """Roll, and return the face of each die instead of the total."""
        self._trace.activity += 1
        dice, key = Dice(str(dice)), self._keys.take(who.id, purpose)
        if not self._tape:
            return throw(dice, keyed_faces(key))
        rolled = self._tape.roll(who, dice, purpose, key)
        self.emit(rolled)
        return rolled.faces

    def draw(
        self, who: Party, deck: Sequence[str], cards: int, purpose: str, *, secret: bool = False
    ) -> tuple[str, ...]:
        """Draw from `deck`, the cards not yet dealt. Secret cards are shown to `who` alone."""
        if cards > len(deck):
            raise RuleError(f"cannot draw {cards} cards from a deck of {len(deck)}")
        self._trace.activity += 1
        key, left = self._keys.take(who.id, purpose), list(deck)
        seeded = tuple([left.pop(bits(key, index) % len(left)) for index in range(cards)])
        if not (self._tape and seeded):
            return seeded
        drawn = self._tape.draw(who, deck, purpose, seeded, secret=secret)
        self.emit(drawn)
        return drawn.cards

    def ask(self, who: Party, question: Choice[T]) -> T:
        """Put a question and return the option chosen. A lone option is taken without asking."""
        if len(question.options) != 1:
            return self._decide(who, question)
        if self._tape:
            self._tape.pass_over(who, question)
        return question.options[0]

    def choose(self, actor: C, menu: Menu) -> Act[C]:
        """Have a combatant pick a legal action from a menu, and then its target if it has one."""
        legal = LegalActions(self, actor, self._wiring.menus[menu])
        action = self._decide(actor, Choice(menu.prompt, legal, None, menu.name, None, menu.secret))
        self._trace.fired[action.id] += 1
        if action.targets is None:
            return Act(action, actor)
        targets = action.targets(self, actor)
        if not targets and action not in LegalActions(self, actor, self._wiring.menus[menu]):
            # A trigger or the GM took the last target away just after the action was picked.
            return self.choose(actor, menu)
        question = Choice(action.prompt, targets, None, action.asks, action, menu.secret)
        return Act(action, actor, self.ask(actor, question))

    def _decide(self, who: Party, question: Choice[T]) -> T:
        """The tactic always speaks, so that its own dice run the same whoever has the last word."""
        self._trace.activity += 1
        advice = None
        # `isinstance` is slow on a Struct, and this is asked for every question of every fight.
        speaker = self._speaker_for(who) if type(who) is Side or type(who) is GameMaster else who
        if speaker is not None:
            view = self._view
            view.me = speaker
            tactic = self._wiring.tactics[view.me.profile.tactic]
            asked = question.id or question_id(question)
            for answerer in tactic.answerers.get(asked, tactic.otherwise):
                if (advice := answerer(view, question)) is not None:
                    break
        if advice is None:
            advice = default_answer(question)
        if speaker is not None and advice not in question.options:
            raise RuleError(
                f"the tactic {tactic.name!r} answered {option_key(advice)!r} to "
                f"{asked!r} for {speaker.name}, which is not a legal option"
            )
        return self._referee.settle(self, who, question, advice) if self._tape else advice

    def _speaker_for(self, who: Party) -> Combatant | None:
        """A side follows the tactic of its first member, and the GM follows nobody's."""
        members = self.members(who.name) if isinstance(who, Side) else ()
        return members[0] if members else None


def referee_of(fight: Fight) -> Referee:
    """The engine's side of a fight, which rules have no business with."""
    return fight._referee  # noqa: SLF001


def _unregistered(event: object) -> RuleError:
    name = type(event).__name__
    if not isinstance(event, Event):
        return RuleError(f"only an Event can be emitted, not a {name}")
    return RuleError(f"the event {name} is not registered; return it from affray_register_events")
