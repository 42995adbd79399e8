"""The one port through which rules ask, roll, draw, emit events and run steps."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import UNSET

from affray.core import limits
from affray.core.errors import RuleError
from affray.core.model.arrivals import free_cell_near
from affray.core.model.codec import to_plain
from affray.core.model.combat import Harm, Outcome, Swing
from affray.core.model.combatants import Combatant, GameMaster, Party, Side
from affray.core.model.conditions import Afflicted, ending_of
from affray.core.model.counters import Counted
from affray.core.model.dice import Dice, keyed_faces, keyed_total, throw
from affray.core.model.events import Event, Noted, Rolled
from affray.core.model.field import Cell
from affray.core.model.health import Landed
from affray.core.model.questions import Choice, option_key, question_id
from affray.core.model.refits import Refitted
from affray.core.model.rng import keyed_draw
from affray.core.model.state import C
from affray.core.model.terms import Sum, Term, combine, plus
from affray.core.rules.parts import DO_NOTHING, Act, Action, Condition, Counter, Menu, Step, Value
from affray.core.rules.tactics import LegalActions, default_answer
from affray.core.rules.view import Situation, View, by_id
from affray.core.rules.vocabulary import HARM
from affray.core.rules.wiring import apply_event

if TYPE_CHECKING:
    from affray.core.referee import Referee

S = TypeVar("S")
T = TypeVar("T")
_NOTHING = Sum(0)
_NOT_COMBATANTS = frozenset({Side, GameMaster})


class Fight(Situation[C]):
    """A fight in progress, as its rules see it.

    Tactics give the answers and the seed gives the dice, unless a person, a script or an earlier
    log supplies them.
    """

    __slots__ = (
        "_gatherers",
        "_keys",
        "_reactions",
        "_referee",
        "_state",
        "_steps",
        "_tactics",
        "_tape",
        "_trace",
        "_view",
        "afflicted",
    )

    afflicted: Collection[str]
    """The ids of those with any condition: a quick test to put before `can_act` on a hot path."""

    def __init__(self, referee: Referee) -> None:
        # Each is used thousands of times in a fight, so it is looked up once.
        self._referee = referee
        super().__init__(referee.store, referee.wiring)
        self._steps, self._reactions = referee.wiring.steps, referee.wiring.reactions
        self._tactics, self._gatherers = referee.wiring.tactics, referee.wiring.gatherers
        self._keys, self._trace, self._tape = referee.keys, referee.trace, referee.tape
        self._state = referee.state
        self.afflicted = referee.store.afflictions.keys()
        self._view: View = View(self._store, self._wiring, self._keys)

    def run(self, step: Step[S, T], subject: S) -> T:
        """Run a step as the rulebook has it, house rules and all."""
        return self._steps[step](self, subject)  # type: ignore[no-any-return]

    def value(self, value: Value[S], subject: S) -> Sum:
        """Gather the terms of every modifier of this value, and combine them."""
        terms: list[Term] = []
        for modifier in self._gatherers[value]:
            if (found := modifier(self, subject)) is None:
                continue
            if type(found) is Term:
                terms.append(found)
            else:
                terms += found
        return combine(terms) if terms else _NOTHING

    def modified(self, value: Value[Any]) -> bool:
        """Whether any rule modifies this value: a quick test to put before making its subject."""
        return bool(self._wiring.modifiers[value])

    def terms(self, value: Value[S], subject: S) -> list[Term]:
        """What the modifiers of a value give, for a rule set to convert into its own terms."""
        return list(self.value(value, subject).terms)

    def emit(self, event: Event) -> None:
        """Make something happen: apply the event, then run the triggers on it."""
        trace = self._trace
        trace.emitted += 1
        if trace.emitted > limits.EVENTS:
            raise RuleError(f"the fight passed the limit of {limits.EVENTS:,} events")
        try:
            reducers, triggers = self._reactions[type(event)]
        except KeyError:
            raise _unregistered(event) from None
        if reducers:
            apply_event(event, reducers, self._store, self._state)
        if self._tape:
            event = self._referee.announce(self, event)
        if triggers:  # Most events have none, and even an empty loop makes an iterator.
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
            return self._roll_on_tape(who, dice, purpose, total_will_do=True).total
        self._trace.inputs += 1
        return keyed_total(dice, self._keys.take(who.id, purpose))

    def roll_each(self, who: Party, dice: Dice | str, purpose: str) -> tuple[int, ...]:
        """Roll, and return the face of each die instead of the total."""
        dice = Dice(str(dice))
        if self._tape:
            return self._roll_on_tape(who, dice, purpose, total_will_do=False).faces
        self._trace.inputs += 1
        return throw(dice, keyed_faces(self._keys.take(who.id, purpose)))

    def draw(
        self, who: Party, deck: Sequence[str], cards: int, purpose: str, *, secret: bool = False
    ) -> tuple[str, ...]:
        """Draw from `deck`, the cards not yet dealt. Secret cards are shown to `who` alone."""
        if cards > len(deck):
            raise RuleError(f"cannot draw {cards} cards from a deck of {len(deck)}")
        self._trace.inputs += 1
        seeded = keyed_draw(deck, cards, self._keys.take(who.id, purpose))
        if not (self._tape and seeded):
            return seeded
        drawn = self._tape.draw(who, deck, purpose, seeded, secret=secret)
        self._referee.emit_input(self, drawn)
        return drawn.cards

    def ask(self, who: Party, question: Choice[T]) -> T:
        """Put a question and return the option chosen. A lone option is taken without asking."""
        if len(question.options) != 1:
            return self._decide(who, question)
        if self._tape:
            self._tape.pass_over(who, question)
        return question.options[0]

    def choose(self, actor: C, menu: Menu, *, instead_of: Action | None = None) -> Act[C]:
        """Have a combatant pick a legal action from a menu, and then its target if it has one.

        Where a rule settles the action without the menu, `instead_of` offers only that one and
        those that other plugins have added. If none of theirs is legal, nothing is asked.
        """
        actions = self._wiring.menus[menu]
        if instead_of:
            added = {each: legal for each, legal in actions.items() if each.plugin != menu.plugin}
            if not any(self.allows(actor, each) for each in LegalActions(self, actor, added)):
                return Act(instead_of, actor)
            actions = {instead_of: None, **added}
        if self._store.afflictions:
            actions = {each: legal for each, legal in actions.items() if self.allows(actor, each)}
            if not any(LegalActions(self, actor, actions)):
                return Act(DO_NOTHING, actor)
        legal = LegalActions(self, actor, actions)
        offer = Choice(menu.prompt, legal, None, menu.name, legal, menu.secret)
        action = self._decide(actor, offer)
        self._trace.fired[action.id] += 1
        if action.targets is None:
            return Act(action, actor)
        targets = action.targets(self, actor)
        if not targets and action not in LegalActions(self, actor, self._wiring.menus[menu]):
            # A trigger or the GM took the last target away just after the action was picked.
            return self.choose(actor, menu, instead_of=instead_of)
        question = Choice(action.prompt, targets, None, action.asks, action, menu.secret)
        return Act(action, actor, self.ask(actor, question))

    def legal_actions(self, actor: Combatant, menu: Menu) -> LegalActions:
        """The actions on a menu that a combatant could pick now."""
        actions = self._wiring.menus[menu]
        if actor.id in self.afflicted:
            actions = {each: legal for each, legal in actions.items() if self.allows(actor, each)}
        return LegalActions(self, actor, actions)

    def able_from_afar(self, menu: Menu) -> list[C]:
        """For a rule set: those who could pick an action that has a range or a worth."""
        actions = [each for each in self._wiring.menus[menu] if each.from_afar]
        return [
            who
            for who in (self.standing if actions else ())
            if any(each in self.legal_actions(who, menu) for each in actions)
        ]

    def hurt(
        self,
        who: Combatant,
        amount: int | Dice | str,
        purpose: str = "hurt",
        *,
        kind: str = "",
        by: Combatant | None = None,
    ) -> None:
        """Take so many hit points, or a roll of them, as this rule set understands that.

        `kind` is one or more words such as `fire`, by which a modifier of `HARM` can lessen it.
        """
        health = self._rules_of_health()
        if not who.standing:
            return
        points = self._points(who, amount, purpose)
        if terms := self.terms(HARM, Harm(by, who, frozenset(kind.split()))):
            points = combine([plus(points, kind or purpose), *terms]).total
        if points > 0:
            health.hurt(self, who, points)

    def attack(self, who: Combatant, target: Combatant) -> None:
        """Have it make one more attack, under all the usual rules."""
        attack = self._combat.meaning("attack")
        if who.standing and target.standing and self.can_act(who):
            attack(self, who, target)

    def disarm(self, who: Combatant) -> bool:
        """Take away its weapon. Returns whether there was one to lose."""
        return bool(self._combat.meaning("disarm")(self, who))

    def lose_shield(self, who: Combatant) -> None:
        """Take away its shield, if it has one."""
        if self.has_shield(who):
            self._combat.meaning("lose_shield")(self, who)

    def revive(self, who: Combatant, amount: int | Dice | str, purpose: str = "revive") -> None:
        """Bring back one who has fallen, with so many hit points or a roll of them."""
        revive = self._combat.meaning("revive")
        if not who.standing:
            revive(self, who, max(self._points(who, amount, purpose), 1))

    def harm_terms(self, swing: Swing) -> list[Term]:
        """For a rule set: what lessens or stops this hit, given the kinds of harm that it does."""
        if not self.modified(HARM):
            return []
        return self.terms(HARM, Harm(swing.actor, swing.target, frozenset(), swing.weapon))

    @property
    def hears_attacks(self) -> bool:
        """For a rule set: whether any rule is `on_attack`, and so needs `report_attack`."""
        return bool(self._wiring.on_attack)

    def report_attack(self, outcome: Outcome) -> None:
        """For a rule set: an attack is over, so run the house rules that are `on_attack`."""
        for rule in self._wiring.on_attack:
            rule(self, outcome)

    def heal(self, who: Combatant, amount: int | Dice | str, purpose: str = "heal") -> None:
        """Give back so many hit points, or a roll of them, to one who is hurt and standing."""
        if (
            who.standing
            and self.health(who) < 1
            and (points := self._points(who, amount, purpose)) > 0
        ):
            self._rules_of_health().heal(self, who, points)

    def saves(self, who: Combatant, against: str) -> bool:
        """Whether it resists something, such as `poison`, by this rule set's saving throw."""
        return self._rules_of_health().save(self, who, against)

    def flee(self, who: Combatant) -> bool:
        """Have it leave the fight as this rule set has it, which may cost it some free attacks.

        Returns whether it got away. If a condition holds it there, the log says so.
        """
        if not who.standing:
            return False
        if self.can_move(who):
            self._rules_of_health().flee(self, who)
        else:
            self.note(who, f"{who.name} would flee, but cannot move.")
        return who.fled

    def report_hit(self, actor: Combatant, target: Combatant, weapon: str) -> None:
        """For a rule set: a hit has taken effect, so run the house rules that are `on_hit`."""
        for rule in self._wiring.on_hit:
            rule(self, Landed(actor, target, weapon))

    def afflict(
        self,
        who: Combatant,
        condition: Condition | str,
        rounds: int | None = None,
        *,
        by: Combatant | None = None,
    ) -> bool:
        """Give it a condition for the rest of this round and so many more, or else for good.

        Returns False, and changes nothing, if it already has it for as long, or if the condition
        ends with a giver who is already out of the fight.
        """
        condition = by_id(condition, self._wiring.conditions, "condition")
        if rounds is not None and rounds < 0:
            raise RuleError(f"a condition cannot last {rounds} rounds")
        if condition.ends_with_giver:
            if by is None:
                raise RuleError(f"{condition.id} ends with its giver, so say who that is with by=")
            if not by.standing:
                return False
        if (held := self._held(who, condition)) and (
            held.until is None or (rounds is not None and held.until >= self.round + rounds)
        ):
            return False
        details = (condition.effects, condition.plugin, by.id if by else UNSET)
        self.emit(Afflicted(who.id, condition.name, rounds, *details, minor=not who.standing))
        return True

    def relieve(self, who: Combatant, condition: Condition | str) -> None:
        """End a condition, if it has it."""
        if held := self._held(who, by_id(condition, self._wiring.conditions, "condition")):
            self.emit(ending_of(held, who.id, minor=not who.standing))

    def spend(self, who: Combatant, counter: Counter | str, uses: int = 1) -> bool:
        """Use up so many of a counter, if it has them. Returns whether it had."""
        counter = by_id(counter, self._wiring.counters, "counter")
        left = self.left(who, counter) - uses
        if left >= 0:
            per_round = counter.per_round
            self.emit(
                Counted(who.id, counter.name, left, per_round, counter.plugin, minor=per_round)
            )
        return left >= 0

    def bring_in(self, what: str | Mapping[str, Any], side: str, near: Cell | None = None) -> C:
        """Add a combatant now, in the free cell closest to `near` or else to the side's first.

        `what` is the keys of a combatant, or the name of one in the encounter or the bestiary.
        """
        keys = {"creature": what} if isinstance(what, str) else what
        comrades = self.members(side) if side in self._store.sides else ()
        cell = free_cell_near(self, near or (comrades or self.combatants)[0].at)
        joined = self._referee.recruiter.recruit(self, {**keys, "side": side}, cell)
        self.emit(joined)
        return self[joined.who]

    def with_gear(
        self, who: C, *, weapon: str | None = None, armor: str | None = None, ac: int | None = None
    ) -> C:
        """What the rule set would have made of it with other gear, and with no overrides.

        A weapon replaces a stat block's attacks, and armour its armour class. Nothing changes
        until the fields that matter are handed to `refit`.
        """
        return self._referee.recruiter.with_gear(who, weapon, armor, ac)

    def refit(self, who: Combatant, **stats: Any) -> None:
        """Give fields of a combatant new values, as in a correction of its gear."""
        changed = {name: value for name, value in stats.items() if getattr(who, name) != value}
        if changed:
            self.emit(Refitted(who.id, to_plain(changed)))

    def _roll_on_tape(self, who: Party, dice: Dice, purpose: str, *, total_will_do: bool) -> Rolled:
        assert self._tape
        self._trace.inputs += 1
        key = self._keys.take(who.id, purpose)
        rolled = self._tape.roll(who, dice, purpose, key, total_will_do=total_will_do)
        self._referee.emit_input(self, rolled)
        return rolled

    def _points(self, who: Combatant, amount: int | Dice | str, purpose: str) -> int:
        return amount if isinstance(amount, int) else self.roll(who, amount, purpose)

    def _decide(self, who: Party, question: Choice[T]) -> T:
        """The tactic always speaks, so that its own dice run the same whoever has the last word."""
        self._trace.inputs += 1
        speaker: Any = who
        # `isinstance` is slow on a Struct, and this is asked for every question of every fight.
        if type(who) in _NOT_COMBATANTS and (speaker := self._speaker_for(who)) is None:
            advice = default_answer(question)
            return self._referee.settle(self, who, question, advice) if self._tape else advice
        view = self._view
        view.me = speaker
        tactic = self._tactics[speaker.profile.tactic]
        asked = question.id or question_id(question)
        for answerer in tactic.answerers.get(asked, tactic.otherwise):
            if (advice := answerer(view, question)) is not None:
                break
        else:
            advice = default_answer(question)
            if self._trace.depth and asked not in tactic.answerers:
                self._trace.defaulted.add((self._trace.rule, asked))
        if advice not in question.options:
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
