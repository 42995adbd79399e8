"""How a combatant with no player answers questions, and what it is allowed to see."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar, overload

from affray.core.errors import RuleError
from affray.core.parties import may_know
from affray.core.parts import Action, Option, Part, Table
from affray.core.questions import Choice, question_id
from affray.core.rng import Keys, bits
from affray.core.state import Board, C, S, Store, blank

if TYPE_CHECKING:
    from affray.core.fight import Fight
    from affray.core.wiring import Legality

T = TypeVar("T")
Answerer = Callable[["View", Choice[Any]], Any]
_NOTHING_YET = object()


class Situation(Board[C]):
    """A Board together with the options and tables in force: what rules and tactics share."""

    __slots__ = ("_settings",)

    def __init__(self, store: Store, settings: Mapping[Part, Any]) -> None:
        self._store = store
        self._settings = settings

    def option(self, option: Option[T]) -> T:
        """The option's value under this rule spec."""
        try:
            value: T = self._settings[option]
        except KeyError:
            raise RuleError(
                f"{option!r} is not an option here; pass what `rules.option` returned"
            ) from None
        return value

    def table(self, table: Table[T]) -> Mapping[str, T]:
        """The table's rows by name, with any cells that house rules changed."""
        rows: Mapping[str, T] = self._settings[table]
        return rows


class View(Situation[C]):
    """The fight as `me` knows it. Another's secret slice reads as if it were never stored."""

    __slots__ = ("_keys", "me")
    me: C

    def __init__(self, store: Store, settings: Mapping[Part, Any], keys: Keys) -> None:
        self._store = store
        self._settings = settings
        self._keys = keys

    def get(self, kind: type[S], key: str = "") -> S:
        store = self._store
        known = not store.audiences or may_know(store.audiences.get((kind, key)), self.me)
        value: S = (known and store.slices[kind].get(key)) or blank(kind, key)
        return value

    def every(self, kind: type[S]) -> Mapping[str, S]:
        audiences = self._store.audiences
        return {
            key: value
            for key, value in self._store.slices[kind].items()
            if may_know(audiences.get((kind, key)), self.me)
        }

    def chance(self, purpose: str) -> float:
        """A number from 0 up to 1. Tactics have keys of their own, so this shifts no roll."""
        return (bits(self._keys.take(self.me.id, f"tactic:{purpose}")) >> 11) / 2**53

    def pick(self, options: Sequence[T], purpose: str) -> T:
        """Any one of the options, by `chance`."""
        return options[int(self.chance(purpose) * len(options))]


@dataclass(frozen=True, slots=True)
class Tactic:
    """The answerers to try for each question id. One that returns None passes to the next."""

    name: str
    answerers: Mapping[str, tuple[Answerer, ...]]
    otherwise: tuple[Answerer, ...] = ()


def answer_at_random(view: View, question: Choice[T]) -> T:
    return view.pick(question.options, question_id(question))


def default_answer(question: Choice[T]) -> T:
    if question.default is not None:
        return question.default
    for option in question.options:
        return option
    raise RuleError(f"the question {question_id(question)!r} has no legal answer")


class LegalActions(Sequence[Action]):
    """The options of a menu. Most tactics ask after one or two, so each is judged on demand."""

    __slots__ = ("_actions", "_actor", "_allowed", "_fight")

    def __init__(self, fight: Fight, actor: Any, actions: Mapping[Action, Legality]) -> None:
        self._fight = fight
        self._actor = actor
        self._actions = actions
        self._allowed: object = _NOTHING_YET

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
