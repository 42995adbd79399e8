"""The one port through which rules ask, roll, draw, emit events and run steps."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import count
from typing import Any, TypeVar

from affray.core import limits
from affray.core.dice import Dice
from affray.core.errors import RuleError
from affray.core.events import Event, FightEnded, Noted, RoundBegan
from affray.core.parties import GameMaster, Party, Side
from affray.core.parts import Act, Menu, Step, Value
from affray.core.questions import Choice, option_key, question_id
from affray.core.rng import Keys, bits
from affray.core.state import C, State, Store
from affray.core.tactics import LegalActions, Situation, View, default_answer
from affray.core.terms import Sum, Term, combine
from affray.core.wiring import Wiring, apply_event

S = TypeVar("S")
T = TypeVar("T")
_NOTHING = Sum(0)


class Fight(Situation[C]):
    """A fight in progress. This class keeps no log, which is what makes a batch of them fast."""

    __slots__ = (
        "_activity", "_depth", "_fired", "_keys", "_reactions", "_rule", "_state", "_steps",
        "_view", "_wiring",
    )  # fmt: skip

    def __init__(self, wiring: Wiring, store: Store, keys: Keys) -> None:
        self._store = store
        self._settings = wiring.settings
        self._wiring = wiring
        self._steps = wiring.steps
        self._reactions = wiring.reactions
        self._keys = keys
        self._state: State = State(store)
        self._view: View = View(store, wiring.settings, keys)
        self._rule = "affray"
        self._depth = 0
        self._activity = 0
        self._fired: defaultdict[str, int] = defaultdict(int)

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
        self._activity += 1
        if self._activity > limits.EVENTS:
            raise RuleError(f"the fight passed the limit of {limits.EVENTS:,} events")
        try:
            reducers, triggers = self._reactions[type(event)]
        except KeyError:
            raise unregistered(event) from None
        if reducers:
            apply_event(event, self._state, reducers)
        for trigger in triggers:
            trigger(self, event)

    def note(self, who: Party, text: str) -> None:
        """Add a line to the narration."""
        self.emit(Noted(who.id, text=text))

    def roll(self, who: Party, dice: Dice | str, purpose: str) -> int:
        """Roll and total. `purpose` is a short word, by which the roll is keyed and scripted."""
        if not isinstance(dice, Dice):
            dice = Dice(dice)
        self._activity += 1
        key = self._keys.take(who.id, purpose)
        if dice._lone_die:
            return bits(key) % dice._lone_die + 1 + dice._bonus
        return dice.roll(keyed_faces(key))

    def roll_each(self, who: Party, dice: Dice | str, purpose: str) -> tuple[int, ...]:
        """Roll, and return the face of each die instead of the total."""
        self._activity += 1
        return throw(Dice(str(dice)), keyed_faces(self._keys.take(who.id, purpose)))

    def draw(
        self, who: Party, deck: Sequence[str], cards: int, purpose: str, *, secret: bool = False
    ) -> tuple[str, ...]:
        """Draw from `deck`, the cards not yet dealt. Secret cards are shown to `who` alone."""
        if cards > len(deck):
            raise RuleError(f"cannot draw {cards} cards from a deck of {len(deck)}")
        self._activity += 1
        key, left = self._keys.take(who.id, purpose), list(deck)
        return tuple([left.pop(bits(key, index) % len(left)) for index in range(cards)])

    def ask(self, who: Party, question: Choice[T]) -> T:
        """Put a question and return the option chosen. A lone option is taken without asking."""
        if len(question.options) == 1:
            return question.options[0]
        return self._decide(who, question)

    def choose(self, actor: C, menu: Menu) -> Act[C]:
        """Have a combatant pick a legal action from a menu, and then its target if it has one."""
        legal = LegalActions(self, actor, self._wiring.menus[menu])
        action = self._decide(actor, Choice(menu.prompt, legal, None, menu.name, None, menu.secret))
        self._fired[action.id] += 1
        if action.targets is None:
            return Act(action, actor)
        targets = action.targets(self, actor)
        if not targets and action not in LegalActions(self, actor, self._wiring.menus[menu]):
            # A trigger or the GM took the last target away just after the action was picked.
            return self.choose(actor, menu)
        question = Choice(action.prompt, targets, None, action.asks, action, menu.secret)
        return Act(action, actor, self.ask(actor, question))

    def _decide(self, who: Party, question: Choice[T]) -> T:
        """The answer of the tactic in charge. A side follows its first member, the GM no one."""
        self._activity += 1
        if type(who) is GameMaster:
            return default_answer(question)
        if type(who) is Side:
            if not (members := self.members(who.name)):
                return default_answer(question)
            who = members[0]
        view = self._view
        view.me = who
        tactic = self._wiring.tactics[who.profile.tactic]
        for answerer in tactic.answerers.get(
            question.id or question_id(question), tactic.otherwise
        ):
            answer: T | None = answerer(view, question)
            if answer is not None:
                break
        else:
            answer = default_answer(question)
        if answer not in question.options:
            raise RuleError(
                f"the tactic {tactic.name!r} answered {option_key(answer)!r} to "
                f"{question_id(question)!r} for {who.name}, which is not a legal option"
            )
        return answer

    def _play_through(self, last_round: int) -> None:
        """Fight whole rounds until one side is left or `last_round` has been fought."""
        store, unit = self._store, self._wiring.unit
        phases = self._phases()
        while not store.over and store.round < last_round:
            self._keys.begin_round(store.round + 1)
            self.emit(RoundBegan(store.round + 1, unit))
            for phase in phases:
                if store.over:
                    break
                phase(self)

    def _phases(self) -> Sequence[Callable[[Any], None]]:
        return tuple(self._wiring.phases.values())

    def _result(self) -> FightEnded:
        store = self._store
        standing = tuple([each.id for each in store.standing])
        return FightEnded(*store.outcome(), store.round, self._wiring.unit, standing)


def keyed_faces(key: int) -> Callable[[int], int]:
    """Throws the dice of one roll, one after another."""
    index = count()
    return lambda sides: bits(key, next(index)) % sides + 1


def throw(dice: Dice, face: Callable[[int], int]) -> tuple[int, ...]:
    """The faces that come up, in order."""
    faces: list[int] = []

    def keep(sides: int) -> int:
        faces.append(face(sides))
        return faces[-1]

    dice.roll(keep)
    return tuple(faces)


def unregistered(event: object) -> RuleError:
    name = type(event).__name__
    if not isinstance(event, Event):
        return RuleError(f"only an Event can be emitted, not a {name}")
    return RuleError(f"the event {name} is not registered; return it from affray_register_events")
