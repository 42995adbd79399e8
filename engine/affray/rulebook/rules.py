"""`Rules`: the one object through which rule sets and house rules declare what they add."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from affray.core.errors import RuleError
from affray.core.fight import Fight
from affray.core.model.combatants import Side
from affray.core.model.events import Event
from affray.core.model.questions import Choice
from affray.core.model.terms import Term
from affray.core.recording.why import Why
from affray.core.rules.aiming import within
from affray.core.rules.parts import (
    Act,
    Action,
    Correction,
    Dial,
    Menu,
    Modifier,
    Phase,
    Source,
    Step,
    Value,
)
from affray.core.rules.view import View
from affray.rulebook.declarations import (
    Declarations,
    Explainer,
    Order,
    PlacedPhase,
    Revision,
    RollPrompt,
    TacticAnswer,
)
from affray.rulebook.declaring.base import PhaseFunction, summary_of
from affray.rulebook.declaring.data import DataRules
from affray.rulebook.declaring.patches import PatchRules
from affray.rulebook.plugins.signatures import signature_of

S = TypeVar("S")
R = TypeVar("R")
T = TypeVar("T")
E = TypeVar("E", bound=Event)
A = TypeVar("A", bound=Callable[[View, Choice[Any]], Any])

Terms = Term | Iterable[Term] | None
"""What a modifier returns."""
_Registrar = Callable[[T], T]


class Rules(PatchRules, DataRules):
    """Collects one plugin's declarations. A rule's id is `<plugin>.<function name>`.

    A rule's docstring is its description. Its `source` says where it comes from: `printed` (the
    rule text), `companion` (elsewhere in that game) or `assumed` (its author).
    """

    def include(self, other: Rules) -> None:
        """Register what a module-level `Rules` holds. That is how steps become importable."""
        if self.name.startswith(f"{other.name}#"):
            raise RuleError("its rules are made once, at import, so it cannot be listed twice")
        if other.name != self.name:
            raise RuleError(
                f"write Rules({self.name!r}), not Rules({other.name!r}), in this plugin"
            )
        self._declared.extend(declarations_of(other))

    def requires(self, *rulesets: str, because: str = "") -> None:
        """Refuse any other rule set, and say why. Patching its part implies the refusal."""
        self._declared.meant_for += rulesets
        self._declared.because = because

    def needs(self, name: str, what: str) -> None:
        """Refuse a rule set with no step or word of `Combat` of this name, as lacking `what`."""
        self._declared.needs.append((name, what))

    def in_order(self, *names: str) -> None:
        """Fix the order of these rules of yours, which otherwise goes by where each is defined.

        Order decides how phases run, which action is a menu's default, and how terms are listed.
        """
        self._declared.orders.append(names)

    # The round

    def phase(
        self, source: Source = "assumed", *, before: Order = None, after: Order = None
    ) -> Callable[[PhaseFunction], Phase]:
        """`function(fight)` runs every round: next to another phase, or else at the end."""
        return self._decorator(PlacedPhase, source, before=before, after=after)

    def phase_per_combatant(
        self,
        source: Source = "assumed",
        *,
        before: Order = None,
        after: Order = None,
        first: bool = False,
    ) -> Callable[[Callable[[Fight, Any], None]], Phase]:
        """A phase whose `function(fight, combatant)` runs for everyone standing.

        One that is `first` opens the round, in any rule set.
        """
        return self._decorator(
            PlacedPhase, source, before=before, after=after, each="combatant", first=first
        )

    def phase_per_side(
        self, source: Source = "assumed", *, before: Order = None, after: Order = None
    ) -> Callable[[Callable[[Fight, Side], None]], Phase]:
        """A phase whose `function(fight, side)` runs for each side that has anyone standing."""
        return self._decorator(PlacedPhase, source, before=before, after=after, each="side")

    def opening(self, source: Source = "assumed") -> Callable[[PhaseFunction], Phase]:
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
        before_main: bool = False,
        declared_first: Sequence[str] = (),
    ) -> Menu:
        """A set of actions for `fight.choose`. The default is the first legal one registered.

        A rule set's `main` menu is where house rules' actions for `TURN` go. Those of theirs that
        are attacks are offered only when `may_attack(fight, actor)`. On a menu for charging or
        closing `before_main`, tactics take the `idle` action if one of theirs is worth staying for.
        That leaves out those whose timing is `declared_first`, as their moment has passed by then.
        Actions for `TURN` with such a timing go on the menu that names it, and `choose` leaves them
        to be aimed later.
        """
        place = {"main": main, "may_attack": may_attack, "before_main": before_main}
        return self._add(
            Menu,
            name,
            source,
            prompt,
            prompt,
            secret,
            declared_first=tuple(declared_first),
            **place,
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
        advised: Callable[[View], object] | Callable[[View, Any], float | None] | None = None,
        timing: str = "",
        moves: bool = False,
        idle: bool = False,
        range: int | None = None,
        only_for: Callable[[Fight, Any], object] | None = None,
        verb: str = "",
    ) -> Callable[[Callable[[Fight, Act], None]], Action]:
        """`function(fight, act)` carries out an action on a menu.

        It is offered when `legal(fight, actor)`, and `targets(fight, actor)` finds any. On a menu
        of your own, `legal` must make that second test itself. The question about its target has
        the id `asks`, by default `<name>_target`. Tactics pick it when `advised(view)`:
        `aggressive` only if it is an `attack`, `defensive` only if not. What `timing` means is up
        to the rule set. One who cannot move is not offered an action that `moves`, and one who
        cannot act is offered only those that are `idle`.

        `advised(view, target)` gives its worth in hit points instead, and tactics pick it, for the
        best target, when that beats their usual attack. With a `range` in feet, only the targets
        within it count, and they are foes unless `targets` says otherwise.

        `only_for(fight, actor)` keeps it off the menus of all who could never take it, which is far
        quicker than `legal`. It may depend only on the actor's profile and the settings. If its
        name is no verb, `verb` says how it is announced, as in `cast sleep`.
        """
        self._check_source(source)
        moves = moves or timing == "movement"
        if range is not None:
            targets = within(range, targets)
        weighed = advised is not None and _needs_a_target(advised)
        manner = {
            "only_for": only_for,
            "verb": verb,
            "moves": moves,
            "idle": idle,
            "range": range,
            "weighed": weighed,
        }

        def register(function: Callable[[Fight, Act], None]) -> Action:
            question = asks or f"{function.__name__}_target"
            details = (menu, legal or targets, targets, question, prompt, attack, advised, timing)
            name, doc = function.__name__, summary_of(function)
            return self._add(Action, name, source, doc, function, "actor", *details, **manner)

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
        self,
        name: str | Sequence[str],
        *questions: str,
        like: str = "standard",
        first: bool = False,
    ) -> Callable[[A], A]:
        """`function(view, question)` answers these questions for one tactic or several.

        Returning None passes the question on, in the end to its default. A new tactic answers
        everything else `like` an existing one. Of your own answers to one question, any that
        is `first` is asked before the others.
        """
        if not questions:
            raise RuleError("name the questions that the tactic answers, after its name")

        def register(function: A) -> A:
            names = (name,) if isinstance(name, str) else tuple(name)
            self._declared.answers.append(TacticAnswer(names, questions, function, like, first))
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
            key, doc = f"{self.name}.{function.__name__}", summary_of(function)
            part = Correction(key, self.name, name, "assumed", doc, kind, function, maximum)
            self._declared.parts.append(part)
            return part

        return register

    def revision(self, number: int, rule: str, change: str) -> None:
        """Say in a sentence how a released `rule` has changed. `number` goes up with each release.

        When a log from before that `number` differs, `verify` lists the change.
        """
        self._declared.revisions.append(Revision(number, f"{self.name}.{rule}", change))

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


def _needs_a_target(advised: Callable[..., object]) -> bool:
    """One that takes `(fight, actor)`, as `legal` does, is a slip to be refused with the rest."""
    if not callable(advised):
        return False
    parameters = signature_of(advised).parameters.values()
    placed = [each for each in parameters if each.kind < each.VAR_POSITIONAL]
    return len(placed) > 1 and placed[1].default is placed[1].empty and placed[0].name != "fight"


def declarations_of(rules: Rules) -> Declarations:
    """What a plugin has declared so far, for compiling."""
    return rules._declared  # noqa: SLF001
