"""Forks: a fight as it stands at some moment, to be played on from there any number of times.

Rules are plain functions and cannot be copied halfway. So a fork is the board as the round began,
with the round's events so far, whose inputs are played again.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from affray.core.errors import InputError
from affray.core.model.combatants import Combatant
from affray.core.model.events import Event
from affray.core.model.rng import Keys
from affray.core.model.store import Store
from affray.core.recording.recorder import Journal
from affray.core.referee import Referee
from affray.fights.replay.playback import Playback
from affray.log.log import Log
from affray.log.story import known_to
from affray.rulebook.stage import LookaheadSetup, Stage


@dataclass(frozen=True, slots=True)
class Fork:
    """`start` is only ever copied. Between two rounds there are no `events`."""

    start: Store
    events: Sequence[Event] = ()

    @staticmethod
    def of(referee: Referee) -> Fork:
        """A live fight that keeps a tape, at this very moment."""
        assert referee.tape
        return Fork(referee.tape.start, tuple(referee.tape.events))

    @staticmethod
    def after(log: Log, last_round: int) -> Fork:
        """A logged fight at the end of a round, or where the log stops if that is sooner."""
        before, current = log.through(last_round), list[Event]()
        if last_round and last_round == log.last_round and log.result is None:
            before, current = log.split_at_last_round()
        return Fork(log.store_after(before), current)

    @staticmethod
    def just_after(log: Log, event: Event) -> Fork:
        """A logged fight straight after one of its events, in round 1 or later."""
        so_far = [each for each in log.through(event.round) if each.seq <= event.seq]
        current = [each for each in so_far if each.round == event.round]
        return Fork(log.store_after(so_far[: -len(current)]), current)

    def known_to(self, viewers: Sequence[Combatant]) -> Fork:
        """Less what none of the viewers may know. A `Dealer` fills the gaps."""
        return Fork(self.start.known_to(viewers), known_to(viewers, self.events))

    def require_no_older_secret(self, viewers: Sequence[Combatant]) -> None:
        """A `Dealer` plays only this round again, so it cannot invent what was hidden before."""
        known = self.start.known_to(viewers)
        # A rule set's own secrets are left to it: `versus` keeps its hands between rounds.
        game = self.start.combatant_type.__module__.partition(".")[0]
        added = [each for each in self.start.audiences if each.__module__.partition(".")[0] != game]
        for kind in added:
            if self.start.slices[kind].keys() != known.slices[kind].keys():
                raise InputError(
                    f"a player's odds cannot be given here, because the secret {kind.__name__} "
                    "was kept from an earlier round; ask for the GM's odds instead"
                )

    def resume(
        self, stage: Stage, keys: Keys, inputs: Playback, journal: Journal | None
    ) -> Referee:
        """A fight of its own at the start of the round, whose `inputs` will bring it up to date."""
        return stage.referee(self.start.copy(), keys, inputs, journal)

    def fight_out(
        self, stage: Stage, keys: Keys, look_ahead: LookaheadSetup | None = None
    ) -> Referee:
        """Play on to the end, with the tactics and these keys."""
        start = self.start
        if self.events:
            start = self.store_after(stage, keys, look_ahead, start.round + 1)
        return stage.fight_out(keys, start, look_ahead)

    def fight_through(
        self,
        stages: Sequence[tuple[Stage, int]],
        keys: Keys,
        look_ahead: LookaheadSetup | None = None,
    ) -> Referee:
        """The same for a branch whose rules change on the way: each stage has its last round."""
        fork = self
        for stage, last_round in stages[:-1]:
            if fork.start.round < last_round:
                fork = Fork(fork.store_after(stage, keys, look_ahead, last_round))
        return fork.fight_out(stages[-1][0], keys, look_ahead)

    def store_after(
        self, stage: Stage, keys: Keys, look_ahead: LookaheadSetup | None, last_round: int
    ) -> Store:
        """Play on to the end of a round, and no further."""
        inputs = Playback(self.events, stage.rulebook.wiring.corrections)
        look_ahead = look_ahead if stage.looks_ahead else None
        referee = self.resume(stage, keys, inputs, Journal() if look_ahead else None)
        if look_ahead:
            look_ahead(stage, referee)
        referee.play_through(last_round)
        return referee.store
