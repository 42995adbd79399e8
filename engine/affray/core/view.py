"""What rules and tactics may read: the board with its settings, and one combatant's view of it."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from affray.core.errors import RuleError
from affray.core.parties import may_know
from affray.core.parts import Option, Part, Table
from affray.core.rng import Keys, bits
from affray.core.state import Board, C, S, Store, blank

T = TypeVar("T")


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
        is_hidden = store.audiences and not may_know(store.audiences.get((kind, key)), self.me)
        stored = None if is_hidden else store.slices[kind].get(key)
        value: S = stored or blank(kind, key)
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
