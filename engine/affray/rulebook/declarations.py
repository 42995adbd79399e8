"""What a plugin asked for, before compiling checks it and fits it in with the others."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from affray.core.events import Event
from affray.core.parts import Option, Part, Phase, Table
from affray.core.policies import Policy
from affray.reading.places import Place

PatchKind = Literal["wrap", "replace", "disable", "before", "after", "on", "on_hit"]
Order = Part | str | None


@dataclass(frozen=True, eq=False, slots=True, repr=False)
class Patch(Part):
    """A change to another part, or a trigger on an event."""

    kind: PatchKind
    target: Part | str | type[Event] | None
    function: Callable[..., Any]
    before: Order = None
    after: Order = None
    about: str = ""


@dataclass(frozen=True, eq=False, slots=True, repr=False)
class PlacedPhase(Phase):
    """A phase with its place in the round, and the parties that it is run for, if any."""

    before: Order = None
    after: Order = None
    each: Literal["combatant", "side"] | None = None
    opening: bool = False


@dataclass(frozen=True, eq=False, slots=True, repr=False)
class RowsOption(Option[tuple[Any, ...]]):
    """An option whose value is a file of rows, each of the option's `type`."""

    by: str
    rolled: bool


@dataclass(frozen=True, slots=True)
class Setting:
    """A new value for an option, or, with a `row`, new cells for a table."""

    target: Option[Any] | Table[Any] | str
    value: Any
    row: str | None = None
    place: Place | None = None


@dataclass(frozen=True, slots=True)
class TacticAnswer:
    tactics: tuple[str, ...]
    questions: tuple[str, ...]
    function: Callable[..., Any]
    like: str


@dataclass(frozen=True, slots=True)
class Revision:
    """A correction to a rule. `shows` recognises it in the first events at which a log differs."""

    number: int
    rule: str
    change: str
    shows: Callable[[Event | None, Event | None], bool]


@dataclass(frozen=True, slots=True)
class Explainer:
    """Says why events of one `kind` came out as they did, or only those emitted `by` one rule."""

    kind: type[Event]
    by: Order
    function: Callable[..., None]


@dataclass(frozen=True, slots=True)
class RollPrompt:
    step: Part | str
    purpose: str
    function: Callable[..., str]


@dataclass(slots=True)
class Declarations:
    """All that one plugin declared. `meant_for` are the only rule sets that it accepts, if any."""

    name: str
    parts: list[Part] = field(default_factory=list)
    settings: list[Setting] = field(default_factory=list)
    answers: list[TacticAnswer] = field(default_factory=list)
    meant_for: tuple[str, ...] = ()
    orders: list[tuple[str, ...]] = field(default_factory=list)
    revisions: list[Revision] = field(default_factory=list)
    explainers: list[Explainer] = field(default_factory=list)
    prompts: list[RollPrompt] = field(default_factory=list)
    policies: list[tuple[Policy, Place]] = field(default_factory=list)
    dials: list[Setting] = field(default_factory=list)
    """Each has its side as its `row`. Only a data-only rule has these, or policies."""

    @property
    def revision(self) -> int:
        """The number of its latest correction, which a log records."""
        return max((each.number for each in self.revisions), default=0)

    def extend(self, other: "Declarations") -> None:
        self.parts += other.parts
        self.settings += other.settings
        self.answers += other.answers
        self.meant_for += other.meant_for
        self.orders += other.orders
        self.revisions += other.revisions
        self.explainers += other.explainers
        self.prompts += other.prompts
