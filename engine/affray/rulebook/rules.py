"""`Rules`: the one object through which rule sets and house rules declare what they add."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar, get_args, get_type_hints, overload

from affray.core.errors import RuleError
from affray.core.fight import Fight
from affray.core.model.afflictions import Effect
from affray.core.model.combatants import Side
from affray.core.model.events import Event
from affray.core.model.health import Landed
from affray.core.model.questions import Choice
from affray.core.model.terms import Term
from affray.core.names import fold
from affray.core.recording.why import Why
from affray.core.rules.parts import (
    Act,
    Action,
    Condition,
    Correction,
    Counter,
    Dial,
    Menu,
    Modifier,
    Option,
    Part,
    Phase,
    Source,
    Stat,
    Step,
    Table,
    Trait,
    Value,
)
from affray.core.rules.view import View
from affray.rulebook.declarations import (
    Declarations,
    Explainer,
    Order,
    Patch,
    PatchKind,
    PlacedPhase,
    Revision,
    RollPrompt,
    RowsOption,
    Setting,
    TacticAnswer,
)

S = TypeVar("S")
R = TypeVar("R")
T = TypeVar("T")
E = TypeVar("E", bound=Event)
P = TypeVar("P", bound=Part)
A = TypeVar("A", bound=Callable[[View, Choice[Any]], Any])
V = TypeVar("V", bound=Callable[[Event | None, Event | None], bool])

Proceed = Callable[[Fight, S], R]
"""What a wrap calls to run the step that it wraps."""
Terms = Term | Iterable[Term] | None
"""What a modifier returns."""
_PhaseFunction = Callable[[Fight], None]
_Patcher = Callable[[T], Part]
_Registrar = Callable[[T], T]


class Rules:
    """Collects one plugin's declarations. A rule's id is `<plugin>.<function name>`.

    A rule's docstring is its description. Its `source` says where it comes from: `printed` (the
    rule text), `companion` (elsewhere in that game) or `assumed` (its author).
    """

    def __init__(self, name: str, ruleset: str = "") -> None:
        self.name = name
        self.ruleset = ruleset or name
        self._declared = Declarations(name)

    def include(self, other: Rules) -> None:
        """Register what a module-level `Rules` holds. That is how steps become importable."""
        if self.name.startswith(f"{other.name}#"):
            raise RuleError("its rules are made once, at import, so it cannot be listed twice")
        if other.name != self.name:
            raise RuleError(
                f"write Rules({self.name!r}), not Rules({other.name!r}), in this plugin"
            )
        self._declared.extend(declarations_of(other))

    def requires(self, *rulesets: str) -> None:
        """Refuse any other rule set. Patching a rule set's part already implies this."""
        self._declared.meant_for += rulesets

    def in_order(self, *names: str) -> None:
        """Fix the order of these rules of yours, which otherwise goes by where each is defined.

        Order decides how phases run, which action is a menu's default, and how terms are listed.
        """
        self._declared.orders.append(names)

    # Data

    def option(
        self,
        name: str,
        default: T,
        doc: str = "",
        source: Source = "assumed",
        *,
        kind: Any = None,
        readings: Iterable[T] = (),
    ) -> Option[T]:
        """A setting. It has the type of its default, or `kind`, such as `Literal["a", "b"]`.

        `readings` make it a ruling: they are the other values that would be as plausible.
        """
        kind = kind or type(default)
        return self._add(Option, name, source, doc, default, kind, readings=tuple(readings))

    def rows_option(
        self,
        name: str,
        row: type[T],
        doc: str = "",
        source: Source = "assumed",
        *,
        by: str = "",
        rolled: bool = False,
    ) -> Option[tuple[T, ...]]:
        """A setting that names a CSV, TOML or JSON file. Its value is the rows, by default none.

        `by` names a field of type `range` to sort them by. A gap or an overlap is then an error.
        If `rolled`, the ranges must be those of some dice, and the first starts at their number.
        """
        if by and get_type_hints(row).get(by) is not range:
            raise RuleError(f"by={by!r} must name a field of {row.__name__} whose type is range")
        option: Option[tuple[T, ...]] = self._add(
            RowsOption, name, source, doc, (), row, by, rolled
        )
        return option

    def table(
        self, name: str, row: type[T], path: Path, doc: str = "", source: Source = "assumed"
    ) -> Table[T]:
        """A TOML file with one subtable per row, each read into the frozen Struct `row`."""
        return self._add(Table, name, source, doc, row, path)

    def stat(self, name: str, default: T, doc: str = "", *, kind: Any = None) -> Stat[T]:
        """A figure that an encounter may give a combatant, in a table named after this plugin."""
        return self._add(Stat, name, "assumed", doc, default, kind or type(default))

    def trait(self, name: str, doc: str = "", *, also: Iterable[str] = (), usual: int = 1) -> Trait:
        """Say that you play this trait of stat blocks. With no number, its figure is `usual`."""
        spellings = frozenset(map(fold, (name, *also)))
        return self._add(Trait, name, "assumed", doc, spellings, usual)

    def condition(
        self,
        name: str,
        doc: str = "",
        *,
        cannot_act: bool = False,
        cannot_move: bool = False,
        helpless: bool = False,
        each_round: Callable[[Fight, Any], object] | None = None,
    ) -> Condition:
        """Something that a combatant can be, such as `poisoned`, for `fight.afflict` to give it.

        One that cannot act cannot move either, and the `helpless` are also easy to hit.
        `each_round(fight, who)` runs at the end of each later round that it lasts.
        """
        effects: dict[Effect, bool] = {
            "cannot_act": cannot_act or helpless,
            "cannot_move": cannot_move or cannot_act or helpless,
            "helpless": helpless,
        }
        chosen = tuple(effect for effect, holds in effects.items() if holds)
        return self._add(Condition, name, "assumed", doc, chosen, each_round)

    def counter(
        self,
        name: str,
        uses: int | Option[int] | Stat[int] = 1,
        doc: str = "",
        *,
        per_round: bool = False,
    ) -> Counter:
        """Uses that each combatant has for the fight, or afresh each round, for `fight.spend`."""
        return self._add(Counter, name, "assumed", doc, uses, per_round)

    def set_option(self, option: Option[T] | str, value: T) -> None:
        """Change another plugin's default. A value in the rule spec still has the last word."""
        self._declared.settings.append(Setting(option, value))

    def set_cells(self, table: Table[Any] | str, row: str, /, **cells: object) -> None:
        """Change cells of a table's row, or add a row."""
        self._declared.settings.append(Setting(table, cells, row))

    # The round

    def phase(
        self, source: Source = "assumed", *, before: Order = None, after: Order = None
    ) -> Callable[[_PhaseFunction], Phase]:
        """`function(fight)` runs every round: next to another phase, or else at the end."""
        return self._decorator(PlacedPhase, source, before=before, after=after)

    def phase_per_combatant(
        self, source: Source = "assumed", *, before: Order = None, after: Order = None
    ) -> Callable[[Callable[[Fight, Any], None]], Phase]:
        """A phase whose `function(fight, combatant)` runs for everyone standing."""
        return self._decorator(PlacedPhase, source, before=before, after=after, each="combatant")

    def phase_per_side(
        self, source: Source = "assumed", *, before: Order = None, after: Order = None
    ) -> Callable[[Callable[[Fight, Side], None]], Phase]:
        """A phase whose `function(fight, side)` runs for each side that has anyone standing."""
        return self._decorator(PlacedPhase, source, before=before, after=after, each="side")

    def opening(self, source: Source = "assumed") -> Callable[[_PhaseFunction], Phase]:
        """`function(fight)` runs before round 1. It may emit events, but not ask, roll or draw."""
        return self._decorator(PlacedPhase, source, opening=True)

    def step(
        self, source: Source = "assumed", *, about: str = "actor"
    ) -> Callable[[Callable[[Fight, S], R]], Step[S, R]]:
        """`function(fight, subject)` becomes a step, which others can patch."""
        return self._decorator(Step, source, about=about)

    def menu(
        self,
        name: str,
        prompt: str,
        source: Source = "assumed",
        *,
        secret: bool = False,
        main: bool = False,
        may_attack: Callable[[Fight, Any], object] | None = None,
    ) -> Menu:
        """A set of actions for `fight.choose`. The default is the first legal one registered.

        A rule set's `main` menu is where house rules' actions for `TURN` go. Those of theirs that
        are attacks are offered only when `may_attack(fight, actor)`.
        """
        return self._add(
            Menu, name, source, prompt, prompt, secret, main=main, may_attack=may_attack
        )

    def action(
        self,
        menu: Menu | str,
        source: Source = "assumed",
        *,
        legal: Callable[[Fight, Any], object] | None = None,
        targets: Callable[[Fight, Any], Sequence[Any]] | None = None,
        asks: str = "",
        prompt: str = "At whom or where?",
        attack: bool = False,
        advised: Callable[[View], object] | None = None,
        timing: str = "",
        moves: bool = False,
        idle: bool = False,
    ) -> Callable[[Callable[[Fight, Act], None]], Action]:
        """`function(fight, act)` carries out an action on a menu.

        It is offered when `legal(fight, actor)`, and `targets(fight, actor)` finds any. On a menu
        of your own, `legal` must make that second test itself. The question about its target has
        the id `asks`, by default `<name>_target`. Tactics pick it when `advised(view)`:
        `aggressive` only if it is an `attack`, `defensive` only if not. What `timing` means is up
        to the rule set. One who cannot move is not offered an action that `moves`, and one who
        cannot act is offered only those that are `idle`.
        """
        self._check_source(source)
        moves = moves or timing == "movement"

        def register(function: Callable[[Fight, Act], None]) -> Action:
            question = asks or f"{function.__name__}_target"
            details = (menu, legal or targets, targets, question, prompt, attack, advised, timing)
            name, doc = function.__name__, _summary(function)
            return self._add(
                Action, name, source, doc, function, "actor", *details, moves=moves, idle=idle
            )

        return register

    def value(
        self,
        name: str,
        subject: type[S],
        doc: str = "",
        source: Source = "assumed",
        *,
        about: str = "actor",
        tags: Iterable[str] = (),
    ) -> Value[S]:
        """A number that `fight.value` builds from its modifiers' terms, which may have `tags`."""
        return self._add(Value, name, source, doc, subject, about, tags=tuple(tags))

    def modifier(
        self, value: Value[S] | str, source: Source = "assumed", *, about: str = ""
    ) -> Callable[[Callable[[Fight, S], Terms]], Modifier]:
        """`function(fight, subject)` gives a term, several, or None."""
        return self._decorator(Modifier, source, value=value, about=about)

    def tactic(
        self, name: str | Sequence[str], *questions: str, like: str = "standard"
    ) -> Callable[[A], A]:
        """`function(view, question)` answers these questions for one tactic or several.

        Returning None passes the question on, in the end to its default. A new tactic answers
        everything else `like` an existing one.
        """
        if not questions:
            raise RuleError("name the questions that the tactic answers, after its name")

        def register(function: A) -> A:
            names = (name,) if isinstance(name, str) else tuple(name)
            self._declared.answers.append(TacticAnswer(names, questions, function, like))
            return function

        return register

    def dial(self, name: str, default: float, doc: str, *, tries: Iterable[float]) -> Dial:
        """A threshold of a tactic, in a player's words, and the other values that `tune` tries."""
        return self._add(Dial, name, "assumed", doc, default, tuple(tries))

    def correction(
        self, name: str, kind: Any, *, maximum: str = ""
    ) -> Callable[[Callable[[Fight, Any, Any], None]], Correction]:
        """`function(fight, combatant, value)` emits the events that make a GM's correction.

        A number stops at the combatant's field that `maximum` names.
        """

        def register(function: Callable[[Fight, Any, Any], None]) -> Correction:
            key, doc = f"{self.name}.{function.__name__}", _summary(function)
            part = Correction(key, self.name, name, "assumed", doc, kind, function, maximum)
            self._declared.parts.append(part)
            return part

        return register

    def revision(self, number: int, rule: str) -> Callable[[V], V]:
        """Record that you corrected a `rule`, so that `verify` can explain an older log.

        `function(logged, expected)` says whether the first events that differ are this correction
        showing, and its docstring says what changed. `number` goes up with each release of yours.
        """

        def register(function: V) -> V:
            revision = Revision(number, f"{self.name}.{rule}", _summary(function), function)
            self._declared.revisions.append(revision)
            return function

        return register

    # Explanations. They run only in a fight that is recorded, so a batch pays nothing for them.

    def explains(self, event: type[E], *, by: Order = None) -> _Registrar[Callable[[Why, E], None]]:
        """`function(why, event)` says what decided each such event, or each that one rule emits."""

        def register(function: Callable[[Why, E], None]) -> Callable[[Why, E], None]:
            self._declared.explainers.append(Explainer(event, by, function))
            return function

        return register

    def prompts(self, step: Step[S, Any], purpose: str) -> _Registrar[Callable[[Fight, S], str]]:
        """`function(fight, subject)` says what a roll in this step needs, for those who roll it.

        It may ask for values and run steps. If one of them rolls or emits, nothing is said.
        """

        def register(function: Callable[[Fight, S], str]) -> Callable[[Fight, S], str]:
            self._declared.prompts.append(RollPrompt(step, purpose, function))
            return function

        return register

    # Patches. Those on one target run in the order of the rule spec, unless `before` or `after`
    # names another patch or plugin. `about` names the field of the subject or event that says whose
    # rule it is, for `side=` and `who=`: "target" for a rule about being hit.

    def on(
        self,
        event: type[E],
        source: Source = "assumed",
        *,
        before: Order = None,
        after: Order = None,
        about: str = "who",
    ) -> _Patcher[Callable[[Fight, E], None]]:
        """A trigger: `function(fight, event)` runs after each such event is applied."""
        return self._patch("on", event, before, after, about, source)

    def on_hit(
        self, *, before: Order = None, after: Order = None, about: str = "actor"
    ) -> _Patcher[Callable[[Fight, Landed], None]]:
        """`function(fight, hit)` runs in any rule set, once a hit has taken effect."""
        return self._patch("on_hit", None, before, after, about)

    def before(
        self,
        step: Step[S, Any] | str,
        *,
        before: Order = None,
        after: Order = None,
        about: str = "",
    ) -> _Patcher[Callable[[Fight, S], None]]:
        """Insert `function(fight, subject)` before a step."""
        return self._patch("before", step, before, after, about)

    def after(
        self,
        step: Step[S, Any] | str,
        *,
        before: Order = None,
        after: Order = None,
        about: str = "",
    ) -> _Patcher[Callable[[Fight, S], None]]:
        """Insert `function(fight, subject)` after a step."""
        return self._patch("after", step, before, after, about)

    @overload
    def wrap(
        self, step: Step[S, R], *, before: Order = None, after: Order = None, about: str = ""
    ) -> _Patcher[Callable[[Fight, S, Proceed[S, R]], R]]: ...
    @overload
    def wrap(
        self, step: Phase, *, before: Order = None, after: Order = None, about: str = ""
    ) -> _Patcher[Callable[[Fight, _PhaseFunction], None]]: ...
    @overload
    def wrap(
        self, step: str, *, before: Order = None, after: Order = None, about: str = ""
    ) -> _Patcher[Callable[..., Any]]: ...
    def wrap(
        self, step: Part | str, *, before: Order = None, after: Order = None, about: str = ""
    ) -> _Patcher[Any]:
        """`function(fight, subject, proceed)` runs in a step's place, and may call it.

        The first wrap is the outermost. A phase has no subject.
        """
        return self._patch("wrap", step, before, after, about)

    @overload
    def replace(self, step: Step[S, R]) -> _Patcher[Callable[[Fight, S], R]]: ...
    @overload
    def replace(self, step: Phase) -> _Patcher[_PhaseFunction]: ...
    @overload
    def replace(self, step: str) -> _Patcher[Callable[..., Any]]: ...
    def replace(self, step: Part | str) -> _Patcher[Any]:
        """`function(fight, subject)` runs instead of a step or phase. Only one plugin may."""
        return self._patch("replace", step, None, None, "")

    def disable(self, part: Step[Any, None] | Phase | Modifier | str) -> None:
        """Switch off a phase, an action, a modifier, or a step that returns nothing."""
        name = f"disable_{getattr(part, 'name', str(part).rpartition('.')[2])}"
        self._add(Patch, name, "assumed", "", "disable", part, lambda *_: None)

    def _patch(
        self,
        kind: PatchKind,
        target: Any,
        before: Order,
        after: Order,
        about: str,
        source: Source = "assumed",
    ) -> _Patcher[Any]:
        return self._decorator(
            Patch, source, kind=kind, target=target, before=before, after=after, about=about
        )

    def _decorator(self, part: type[P], source: Source, /, **details: Any) -> Callable[[Any], P]:
        self._check_source(source)
        return lambda function: self._add(
            part, function.__name__, source, _summary(function), function=function, **details
        )

    def _add(
        self, part: type[P], name: str, source: Source, doc: str, /, *more: Any, **details: Any
    ) -> P:
        self._check_source(source)
        made = part(f"{self.name}.{name}", self.name, name, source, doc, *more, **details)
        self._declared.parts.append(made)
        return made

    @staticmethod
    def _check_source(source: object) -> None:
        if callable(source):
            raise RuleError("this decorator needs brackets, as in @rules.phase()")
        if source not in get_args(Source):
            raise RuleError(f"a source is printed, companion or assumed, not {source!r}")


def declarations_of(rules: Rules) -> Declarations:
    """What a plugin has declared so far, for compiling."""
    return rules._declared  # noqa: SLF001


def _summary(function: object) -> str:
    return " ".join((inspect.getdoc(function) or "").partition("\n\n")[0].split())
