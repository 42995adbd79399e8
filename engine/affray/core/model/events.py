"""What an event is, and the events that every fight has, whatever its rules."""

from typing import Any, ClassVar, Literal

import msgspec

from affray.core.errors import RuleError
from affray.core.model.codec import from_plain
from affray.core.model.combatants import Profile
from affray.core.model.explanations import Explanation
from affray.core.model.field import Cell, Field
from affray.core.model.records import Record
from affray.core.model.state import Board, State, store_of
from affray.core.model.store import Outcome
from affray.core.names import plural


class Event(Record, kw_only=True, tag_field="type", gc=False):
    """Something that happened. Subclass it with a `tag` such as `"fatigue.tired"`.

    An event holds ids and outcomes, never combatants. Pass `audience` (ids of combatants or
    sides) to make it secret, and `minor=True` to keep it out of the plain narration. The engine
    stamps the other fields as it logs the event, so rules and reducers must not rely on them.
    """

    says: ClassVar[str] = ""
    """How it is told: a template in which `{who}` and `{target}` become names."""
    bookkeeping: ClassVar[bool] = False
    """Whether every event of this type is minor."""
    simultaneity: ClassVar[Literal["", "begins", "ends"]] = ""
    """Whether it begins or ends a run of events that are shown as happening at once."""

    seq: int = 0
    round: int = 0
    kind: Literal["declaration", "resolution"] = "resolution"
    rule: str = ""
    cause: int | None = None
    text: str = ""
    minor: bool = False
    audience: tuple[str, ...] | None = None
    explained_by: Explanation | msgspec.UnsetType = msgspec.UNSET

    @property
    def type(self) -> str:
        """The name under which it is logged."""
        return str(self.__struct_config__.tag)

    def apply(self, state: State) -> None:
        """The reducer: change the state to match. It may read only the event and the state."""

    def tell(self, board: Board) -> str:
        """The event in a player's words, once it has been applied."""
        values = {name: getattr(self, name) for name in self.__struct_fields__}
        names = {key: board.name(values[key]) for key in ("who", "target") if values.get(key)}
        try:
            return self.says.format_map(values | names) or self.type
        except KeyError as error:
            raise RuleError(
                f"{type(self).__name__}.says has {{{error.args[0]}}}, which is no field"
            ) from None


STAMPS = frozenset(Event.__struct_fields__)


class FightBegan(Event, tag="affray.fight_began"):
    """The first event: where the fight takes place."""

    name: str
    field: Field
    says = "{name} begins."
    bookkeeping = True

    def apply(self, state: State) -> None:
        store_of(state).field = self.field


class Joined(Event, tag="affray.joined"):
    """A combatant takes the field, with the statistics that the rule set gave it."""

    who: str
    name: str
    side: str
    at: Cell
    profile: Profile
    stats: dict[str, Any]
    figures: dict[str, Any] = msgspec.field(default_factory=dict)
    """House rules' figures that the encounter gives it, by their ids."""
    says = "{who} fights for {side}."
    bookkeeping = True

    def apply(self, state: State) -> None:
        common = {"id": self.who, "name": self.name, "side": self.side, "at": self.at}
        fields = self.stats | common | {"profile": self.profile}
        store = store_of(state)
        store.enlist(from_plain(fields, store.combatant_type))
        if self.figures:
            store.figures[self.who] = self.figures


class RoundBegan(Event, tag="affray.round_began"):
    """A round begins. `unit` is what the rule set calls one."""

    number: int
    unit: str

    def apply(self, state: State) -> None:
        store_of(state).round = self.number

    def tell(self, board: Board) -> str:
        return f"{self.unit.capitalize()} {self.number}"


class Declared(Event, tag="affray.declared"):
    """A question was answered: by a person or a script if `given`, otherwise by a tactic."""

    who: str
    question: str
    answer: str
    given: bool = False
    ordered: bool | msgspec.UnsetType = msgspec.UNSET
    """Whether it followed from a person's orders, and so was no entry of its own."""
    bookkeeping = True


class Rolled(Event, tag="affray.rolled"):
    """Dice were rolled: at the table if `given`, otherwise from the seed."""

    who: str
    purpose: str
    dice: str
    faces: tuple[int, ...]
    total: int
    given: bool = False
    only_total: bool | msgspec.UnsetType = msgspec.UNSET
    """Whether just the total was given, so that `faces` are merely some that make it."""
    bookkeeping = True

    def tell(self, board: Board) -> str:
        is_plain = self.only_total or self.faces == (self.total,)
        faces = "" if is_plain else f" ({', '.join(map(str, self.faces))})"
        purpose = self.purpose.replace("_", " ")
        return f"{board.name(self.who)} rolls {self.dice} for {purpose}: {self.total}{faces}."


class Drawn(Event, tag="affray.drawn"):
    """Cards were drawn: at the table if `given`, otherwise from the seed."""

    who: str
    purpose: str
    cards: tuple[str, ...]
    given: bool = False
    bookkeeping = True

    def tell(self, board: Board) -> str:
        purpose = self.purpose.replace("_", " ")
        return f"{board.name(self.who)} draws for {purpose}: {' '.join(self.cards)}."


class Moved(Event, tag="affray.moved"):
    """A combatant is now in another cell. Pass `text` to say how it got there."""

    who: str
    to: Cell
    says = "{who} moves to {to[0]},{to[1]}."

    def apply(self, state: State) -> None:
        state.update(self.who, at=self.to)


class Fell(Event, tag="affray.fell"):
    """A combatant is out of the fight, and still on the field."""

    who: str
    says = "{who} falls."

    def apply(self, state: State) -> None:
        state.update(self.who, standing=False)


class Fled(Event, tag="affray.fled"):
    """A combatant has quit the fight."""

    who: str
    says = "{who} flees the fight."

    def apply(self, state: State) -> None:
        state.update(self.who, standing=False, fled=True)


class Retreated(Event, tag="affray.retreated"):
    """A side gives up the fight. From now on its members leave as they can."""

    side: str
    why: str
    says = "The retreat is called for {side}: {why}."

    def apply(self, state: State) -> None:
        store_of(state).retreating.add(self.side)


class Rose(Event, tag="affray.rose"):
    """One who had fallen or fled is back in the fight."""

    who: str
    says = "{who} is back in the fight."

    def apply(self, state: State) -> None:
        state.update(self.who, standing=True, fled=False)


class Spoiled(Event, tag="affray.spoiled"):
    """A spell that was declared will not be cast. The rule whose `action` it is should spend it."""

    who: str
    action: str
    says = "{who} loses the spell."


class Noted(Event, tag="affray.noted"):
    """A line of narration that changes nothing."""

    who: str


class Corrected(Event, tag="affray.corrected"):
    """The GM set something right. The events that follow make the change."""

    who: str
    what: str
    value: str
    by: int | msgspec.UnsetType = msgspec.UNSET
    """The amount that was added, if one was. A what-if adds it again."""
    asked: int | msgspec.UnsetType = msgspec.UNSET
    """The number that was given, if it was above the maximum."""

    def tell(self, board: Board) -> str:
        told = f"The GM corrects {board.name(self.who)}: {self.what}"
        if self.by is not msgspec.UNSET:
            return f"{told} {self.by:+}, and is now {self.value}."
        if self.asked is not msgspec.UNSET:
            return f"{told} is now {self.value}, as {self.asked} is above the maximum."
        return f"{told} is now {self.value}."


class Undone(Event, tag="affray.undone"):
    """Every event from number `since` up to this one is taken back."""

    since: int


class FightEnded(Event, tag="affray.fight_ended"):
    """The last event: the result."""

    outcome: Outcome
    winner: str | None
    rounds: int
    unit: str
    standing: tuple[str, ...]

    def tell(self, board: Board) -> str:
        length = plural(self.rounds, self.unit)
        if self.outcome == "win":
            return f"Victory for {self.winner} after {length}."
        if self.outcome == "draw":
            return f"A draw after {length}: nobody is left standing."
        return f"Unfinished after {length}."


class UnknownEvent(Event, tag="affray.unknown"):
    """An event of a plugin that is not loaded. It is kept whole, and told by its stored text."""

    logged_as: str
    data: dict[str, Any]

    @property
    def type(self) -> str:
        return self.logged_as


INPUT_EVENTS = (Declared, Rolled, Drawn)
