"""How a combatant with no player answers questions."""

from __future__ import annotations

from abc import ABCMeta
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, overload

from msgspec import Struct, StructMeta

from affray.core.errors import RuleError
from affray.core.model.questions import Choice, question_id
from affray.core.model.records import Record
from affray.core.rules.parts import Action, Menu
from affray.core.rules.view import View

if TYPE_CHECKING:
    from affray.core.fight import Fight
    from affray.core.rules.wiring import Legality

T = TypeVar("T")
Answerer = Callable[[View, Choice[Any]], Any]
_NOTHING_YET = object()


class Tactic(Record):
    """The answerers to try for each question id. One that returns None passes to the next."""

    name: str
    answerers: Mapping[str, tuple[Answerer, ...]]
    otherwise: tuple[Answerer, ...] = ()


def answer_at_random(view: View, question: Choice[T]) -> T:
    return view.pick(question.options, question_id(question))


def first_answer(answerers: Sequence[Answerer], view: View, question: Choice[Any]) -> Any:
    answers = (answerer(view, question) for answerer in answerers)
    return next((each for each in answers if each is not None), None)


def default_answer(question: Choice[T]) -> T:
    if question.default is not None:
        return question.default
    for option in question.options:
        return option
    raise RuleError(f"the question {question_id(question)!r} has no legal answer")


class _AbstractStruct(StructMeta, ABCMeta):
    """Lets a Struct be a Sequence."""


class LegalActions(Struct, Sequence[Action], metaclass=_AbstractStruct, eq=False):
    """The options of a menu. Most tactics ask after one or two, so each is judged on demand.

    One is made for every choice, so it is a Struct, which is made without running any Python.
    """

    _fight: Fight
    _actor: Any
    _actions: Mapping[Action, Legality]
    _allowed: object = _NOTHING_YET

    def __contains__(self, action: Any) -> bool:
        if action is self._allowed:
            return True
        if action not in self._actions:
            return False
        legal = self._actions[action]
        if legal is None or legal(self._fight, self._actor):
            self._allowed = action
            return True
        return False

    def among(self, wanted: Container[Action]) -> Iterator[Action]:
        """The legal ones of these, in the menu's order."""
        return (each for each in self._actions if each in wanted and each in self)

    def targets(self, action: Action) -> Sequence[Any]:
        """What the action could be aimed at. One that takes no target is aimed at its actor."""
        return action.targets(self._fight, self._actor) if action.targets else (self._actor,)

    def on(self, menu: Menu) -> Sequence[Action]:
        """What the same combatant could pick from another menu, as things stand."""
        return self._fight.legal_actions(self._actor, menu)

    def __iter__(self) -> Iterator[Action]:
        return filter(self.__contains__, self._actions)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    @overload
    def __getitem__(self, index: int) -> Action: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Action]: ...
    def __getitem__(self, index: int | slice) -> Action | Sequence[Action]:
        return [*iter(self)][index]
