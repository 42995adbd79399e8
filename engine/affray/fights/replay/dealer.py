"""Invents the secrets missing from a combatant's fork, consistent with all that it has seen.

The dealer is never shown the real secrets, so it cannot give one away. It plays the round again on
made-up ones, and compares what the combatant would have seen with what it did see. Where they part,
it works out why: that card turns up later, or that foe has since been seen to parry. That ties the
secret to whatever revealed it, with no help from the rule set.
"""

import warnings
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from affray.core.errors import AffrayWarning
from affray.core.inputs import Slot, Supplied
from affray.core.model.combatants import Combatant, Party, may_know
from affray.core.model.events import STAMPS, Drawn, Event
from affray.core.model.questions import Choice, option_key
from affray.core.model.rng import Keys, bits
from affray.core.model.store import Store
from affray.core.model.terms import Sum
from affray.core.recording.recorder import Journal
from affray.fights.replay.forks import Fork
from affray.fights.replay.playback import Playback
from affray.rulebook.stage import Stage

T = TypeVar("T")
_MOST_DEALS = 400
"""Tries at fitting one event, for a secret that shows only in part, as when a hand holds a pair."""
_MOST_ANSWERS_TRIED = 400


@dataclass(frozen=True, slots=True)
class _Deductions:
    """What must be so of the secrets: `answers` given, cards `held`, and cards `not_held`."""

    answers: Mapping[Slot, str] = field(default_factory=dict)
    held: Mapping[Slot, tuple[str, ...]] = field(default_factory=dict)
    not_held: Mapping[Slot, frozenset[str]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class _Attempt:
    """One playing of the round. It `matched` so many of the seen events, and then `got` another."""

    matched: int
    got: Event | None
    events: Sequence[Event]
    options: Mapping[Slot, Sequence[str]]
    cards: Mapping[Slot, tuple[Sequence[str], tuple[str, ...]]]
    """The deck and the cards of each secret draw."""


class Dealer:
    """Deals for one fork, and keeps what it has deduced from one deal to the next.

    Unless `quiet`, it warns when it finds no secrets that fit.
    """

    def __init__(
        self, fork: Fork, viewers: Sequence[Combatant], stage: Stage, *, quiet: bool = False
    ) -> None:
        self._quiet = quiet
        self._fork, self._viewers, self._stage = fork.known_to(viewers), viewers, stage
        self._seen = list(self._fork.events)
        self._known = _Deductions()

    def deal(self, fresh_keys: Iterator[Keys]) -> tuple[Fork, Keys]:
        """A whole fork that the viewers could be in, and the keys that it was dealt with."""
        keys, best, tries = next(fresh_keys), -1, 0
        if not self._seen:
            return self._fork, keys
        attempt = self._play(self._known, keys)
        while attempt.matched < len(self._seen):
            best, tries = (attempt.matched, 0) if attempt.matched > best else (best, tries + 1)
            if tries == _MOST_DEALS:
                self._give_up_from(best)
            elif not self._rule_out_cards(attempt) and not self._explain(attempt, keys, tries):
                keys = next(fresh_keys)
            attempt = self._play(self._known, keys)
        # Any seen inputs that were given up on are still offered, wherever they fit.
        events = [*attempt.events, *self._fork.events[len(self._seen) :]]
        return Fork(self._fork.start, events), keys

    def _give_up_from(self, index: int) -> None:
        if not self._quiet:
            warnings.warn(
                f"no secrets were found that lead to event {self._seen[index].seq}, so these "
                "chances may contradict what was seen from there on",
                AffrayWarning,
                stacklevel=1,
            )
        del self._seen[index:]

    def _rule_out_cards(self, attempt: _Attempt) -> bool:
        """A card that was later drawn in the open was not in a secret hand from that deck."""
        expected, not_held = self._seen[attempt.matched], dict(self._known.not_held)
        if not (isinstance(expected, Drawn) and isinstance(attempt.got, Drawn)):
            return False
        for card in set(expected.cards) - set(attempt.got.cards):
            holders = [slot for slot, (_, cards) in attempt.cards.items() if card in cards]
            if holders and card not in self._known.held.get(holders[-1], ()):
                not_held[holders[-1]] = not_held.get(holders[-1], frozenset()) | {card}
        is_news = not_held != self._known.not_held
        self._known = replace(self._known, not_held=not_held)
        return is_news

    def _explain(self, attempt: _Attempt, keys: Keys, tries: int) -> bool:
        """Keep the first guess that gets further. Answers owe nothing to luck, so try them once."""
        for guess in self._guesses_at_cards(attempt):
            if self._play(guess, keys).matched > attempt.matched:
                self._known = guess
                return True
        return not tries and self._find_answers(attempt, keys)

    def _guesses_at_cards(self, attempt: _Attempt) -> Iterator[_Deductions]:
        """The cards that an event names may be those of a secret draw, most likely its owner's."""
        expected = self._seen[attempt.matched]
        if isinstance(expected, Drawn):
            return
        named = list(_words_in(_outcome(expected)))
        owner = getattr(expected, "who", None)
        latest_first = list(attempt.cards)[::-1]
        for slot in sorted(latest_first, key=lambda slot: slot.who != owner):
            deck, cards = attempt.cards[slot]
            known = self._known.held.get(slot, ())
            elsewhere = {card for _, drawn in attempt.cards.values() for card in drawn}
            shown = [card for card in named if card in deck or card in elsewhere]
            if held := tuple(dict.fromkeys([*known, *shown]))[: len(cards)]:
                yield self._with_cards_held(slot, held, attempt)

    def _with_cards_held(self, slot: Slot, held: tuple[str, ...], attempt: _Attempt) -> _Deductions:
        """They cannot also be in a hand that was drawn earlier from the same deck."""
        not_held, deck = dict(self._known.not_held), set(attempt.cards[slot][0])
        for earlier, (its_deck, _) in attempt.cards.items():
            if earlier == slot:
                break
            if deck < set(its_deck):
                not_held[earlier] = not_held.get(earlier, frozenset()) | set(held)
        return replace(self._known, held={**self._known.held, slot: held}, not_held=not_held)

    def _find_answers(self, attempt: _Attempt, keys: Keys) -> bool:
        """Change one secret answer, then two, and so on, first of those whom the events concern."""
        concerned = [
            getattr(each, "who", "") for each in (self._seen[attempt.matched], attempt.got)
        ]
        askers = [slot.who for slot in reversed(list(attempt.options))]
        queue = deque((who, self._known, attempt, 0) for who in dict.fromkeys(concerned + askers))
        budget = _MOST_ANSWERS_TRIED
        while queue and budget > 0:
            who, known, last, first = queue.popleft()
            own = [slot for slot in last.options if slot.who == who]
            for index, slot in enumerate(own[first:], start=first):
                for option in last.options[slot]:
                    guess = replace(known, answers={**known.answers, slot: option})
                    tried, budget = self._play(guess, keys), budget - 1
                    if tried.matched > attempt.matched:
                        self._known = guess
                        return True
                    queue.append((who, guess, tried, index + 1))
        return False

    def _play(self, known: _Deductions, keys: Keys) -> _Attempt:
        inputs = _Guessing(self._fork, self._stage, known, keys)
        journal = _Watching(self._seen, self._viewers)
        try:
            referee = self._fork.resume(self._stage, keys, inputs, journal)
            referee.play_through(self._fork.start.round + 1)
        except _Stop:
            pass
        return _Attempt(journal.matched, journal.got, journal.events, inputs.options, inputs.drawn)


class _Guessing(Playback):
    """The inputs that were seen, and for the rest whatever has been deduced."""

    def __init__(self, fork: Fork, stage: Stage, known: _Deductions, keys: Keys) -> None:
        super().__init__(fork.events, stage.rulebook.wiring.corrections)
        self._known, self._keys = known, keys
        self.options: dict[Slot, Sequence[str]] = {}
        self.drawn: dict[Slot, tuple[Sequence[str], tuple[str, ...]]] = {}

    def answer(self, slot: Slot, who: Party, question: Choice[T], advice: T) -> Supplied[T] | None:
        if self.has(slot):
            return super().answer(slot, who, question, advice)
        by_key = {option_key(option): option for option in question.options}
        answer = by_key.get(self._known.answers.get(slot, ""), advice)
        self.options[slot] = [key for key in by_key if key != option_key(answer)]
        return Supplied(answer, given=False)

    def cards(
        self, slot: Slot, deck: Sequence[str], seeded: tuple[str, ...]
    ) -> Supplied[tuple[str, ...]] | None:
        if self.has(slot):
            return super().cards(slot, deck, seeded)
        cards = [card for card in self._known.held.get(slot, ()) if card in deck]
        barred = {*cards, *self._known.not_held.get(slot, ())}
        left = [card for card in deck if card not in barred]
        key = self._keys.take(slot.who, f"unseen:{slot.purpose}")
        while len(cards) < len(seeded) and left:
            cards.append(left.pop(bits(key, len(cards)) % len(left)))
        self.drawn[slot] = (tuple(deck), tuple(cards) if len(cards) == len(seeded) else seeded)
        return Supplied(self.drawn[slot][1], given=False)


class _Stop(BaseException):
    """Not an Exception, so that no rule's `except` can swallow it."""


class _Watching(Journal):
    """Stops the round when the viewers have seen all that they did, or anything else."""

    def __init__(self, seen: Sequence[Event], viewers: Sequence[Combatant]) -> None:
        super().__init__()
        self._seen, self._viewers = seen, viewers
        self.matched = 0
        self.got: Event | None = None

    def add(self, event: Event, store: Store) -> bool:
        if any(may_know(event.audience, viewer) for viewer in self._viewers):
            if self.matched == len(self._seen) or _outcome(event) != _outcome(
                self._seen[self.matched]
            ):
                self.got = event
                raise _Stop
            self.matched += 1
        self.events.append(event)
        if self.matched == len(self._seen):
            raise _Stop
        return False


def _outcome(event: Event) -> list[Any]:
    """What happened, leaving out how it was told and who supplied it."""
    names = (name for name in event.__struct_fields__ if name not in STAMPS and name != "given")
    values = (getattr(event, name) for name in names)
    return [event.type, *(each.total if isinstance(each, Sum) else each for each in values)]


def _words_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _words_in(item)
