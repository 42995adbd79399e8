"""The tactic `lookahead`: try each answer in imagined fights, and take one that clearly wins more.

In the wiring it is `standard` under another name, which is how it plays in the imagined fights.
Only a fight that has been through `enable_lookahead` gives it a second thought.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from math import sqrt
from typing import TypeVar

from affray.core.inputs import Slot, Supplied
from affray.core.model.combatants import Combatant, Party, Side
from affray.core.model.events import Event
from affray.core.model.questions import Choice, option_key
from affray.core.model.rng import Keys, bits
from affray.core.referee import Referee
from affray.fights.replay.dealer import Dealer
from affray.fights.replay.forks import Fork
from affray.fights.replay.playback import Playback
from affray.rulebook.stage import Stage, UnobservedJournal
from affray.rulebook.tactics import LOOKAHEAD

T = TypeVar("T")
_MOST_RIVALS = 4
# In standard errors: the lead for which it changes its answer, and one that needs no more heats.
_CLEAR_LEAD = 1.5
_CERTAIN_LEAD = 3.0
# The fights in each heat, how many rivals of the usual answer go on from it, and with what lead.
_HEATS = ((6, 2, 0.0), (10, 1, 0.9), (24, 1, _CLEAR_LEAD))


@dataclass(slots=True)
class Chance:
    """An answer's `wins` in so many imagined `fights`.

    `gained` are those that it won and the usual answer did not, and `lost` the reverse.
    """

    fights: int = 0
    wins: int = 0
    gained: int = 0
    lost: int = 0

    @property
    def lead(self) -> float:
        """Over the usual answer, in standard errors."""
        return (self.gained - self.lost) / sqrt(self.gained + self.lost or 1)

    def count(self, *, won: bool, usual_won: bool) -> None:
        self.fights += 1
        self.wins += won
        self.gained += won and not usual_won
        self.lost += usual_won and not won


def chances(
    stage: Stage, fork: Fork, me: Combatant, slot: Slot, answers: Sequence[str], seed: int
) -> dict[str, Chance]:
    """How `me`'s side fares with each answer to the question at `slot`, as far as `me` can know.

    The first answer is the usual one. All meet the same dice and cards, and one that does not get
    ahead of it is tried no further. Only a win scores: credit for surviving would reward stalling.
    """
    usual, *rivals = answers
    found = {answer: Chance() for answer in answers}
    deals = imagined_deals(stage, fork, me, seed)
    for fights, places, least_lead in _HEATS:
        for _ in range(fights):
            dealt, keys = next(deals)
            won = {
                answer: imagined_winner(stage, dealt, keys, slot, answer) == me.side
                for answer in (usual, *rivals)
            }
            for answer in won:
                found[answer].count(won=won[answer], usual_won=won[usual])
        ahead = [each for each in rivals if found[each].lead > least_lead]
        rivals = sorted(ahead, key=lambda each: -found[each].lead)[:places]
        if not rivals or (len(rivals) == 1 and found[rivals[0]].lead > _CERTAIN_LEAD):
            break
    return found


def enable_lookahead(stage: Stage, referee: Referee) -> None:
    """Have those in this fight whose tactic is `lookahead` think before they answer."""
    tape = referee.tape
    assert tape

    def advise(slot: Slot, who: Party, question: Choice[T], usual: T) -> T:
        members = referee.store.allies[who.name] if isinstance(who, Side) else ()
        me = members[0] if members else who
        if not isinstance(me, Combatant) or me.profile.tactic != LOOKAHEAD:
            return usual
        if isinstance(tape.inputs, Playback) and tape.inputs.settles(slot, question):
            return usual
        referee.trace.defaulted.discard((referee.trace.rule, slot.purpose))
        # Keyed by the slot, so that skipping the questions that a log settles shifts nothing.
        seed = referee.keys.take(who.id, f"{LOOKAHEAD}:{slot.purpose}:{slot.nth}")
        options = {option_key(option): option for option in question.options}
        answers = _shortlist(list(options), option_key(usual), seed)
        found = chances(stage, Fork.of(referee), me, slot, answers, seed)
        finalists = [each for each in answers if found[each].fights == found[answers[0]].fights]
        best = max(finalists, key=lambda each: found[each].lead)
        return options[best] if found[best].lead > _CLEAR_LEAD else usual

    tape.adviser = advise


def _shortlist(answers: Sequence[str], usual: str, seed: int) -> list[str]:
    """The usual answer and a few others by lot, since the first few cells would all be alike."""
    lots = {each: bits(seed, index) for index, each in enumerate(answers) if each != usual}
    return [usual, *sorted(lots, key=lots.__getitem__)[:_MOST_RIVALS]]


def imagined_deals(
    stage: Stage, fork: Fork, me: Combatant, seed: int
) -> Iterator[tuple[Fork, Keys]]:
    """Fights that `me` could be in. No real fight's keys are made under this name."""
    fresh_keys = (Keys(seed, number, f"{stage.rulebook.name}/{LOOKAHEAD}") for number in count())
    has_secrets = fork.start.audiences or any(event.audience for event in fork.events)
    dealer = Dealer(fork, [me], stage, quiet=True)
    while True:
        # With nothing to make up, a deal would replay the round only to give back the same fork.
        yield dealer.deal(fresh_keys) if has_secrets else (fork, next(fresh_keys))


def imagined_winner(stage: Stage, fork: Fork, keys: Keys, slot: Slot, answer: str) -> str | None:
    # Some rules work only in a recorded fight, but observers must not hear an imagined one.
    journal = UnobservedJournal() if stage.needs_a_log else None
    referee = fork.resume(stage, keys, _Trying(fork.events, stage, slot, answer), journal)
    referee.play_through(slot.round)
    # The later rounds need no tape, and are quicker without.
    stage.referee(referee.store, keys, None, journal).play_through(stage.encounter.max_rounds)
    return referee.store.outcome()[1]


class _Trying(Playback):
    """The round so far, and then one answer."""

    def __init__(self, events: Sequence[Event], stage: Stage, slot: Slot, answer: str) -> None:
        super().__init__(events, stage.rulebook.wiring.corrections)
        self._slot, self._answer = slot, answer

    def answer(self, slot: Slot, who: Party, question: Choice[T], advice: T) -> Supplied[T] | None:
        if slot != self._slot:
            return super().answer(slot, who, question, advice)
        tried = (each for each in question.options if option_key(each) == self._answer)
        return Supplied(next(tried, advice), given=False)
