"""How the chances moved when one input of a logged fight was changed."""

from affray.core.model.events import Event
from affray.core.model.records import Record
from affray.fights.replay import lookahead
from affray.fights.replay.forks import Fork
from affray.log.log import Log
from affray.rulebook.plugins.blame import blaming
from affray.study.intervals import Difference, paired_difference
from affray.study.losses import Toll
from affray.study.odds import Odds, fresh_keys, odds_of, sides_in
from affray.study.running.tally import Ending, Tally
from affray.study.running.trials import Progress

_SEED = 0


class Chances(Record):
    """The odds just after the original input and just after the changed one, on the same dice.

    `difference` is each side's chance `now` less what it `was`.
    """

    was: Odds
    now: Odds
    difference: dict[str, Difference]


def chances_after(
    was: tuple[Log, Event], now: tuple[Log, Event], fights: int, progress: Progress | None
) -> Chances:
    """The tactics play on from just after each event, under the rules of its own log."""
    old, new = _Future(*was), _Future(*now)
    with blaming(old.homes | new.homes, "while working out the chances"):
        for number in range(fights):
            new.tally.count_changes(number, old.fight(), new.fight())
            if progress:
                progress(number + 1, fights)
    sides = sides_in(old.stage, old.tally + new.tally)
    return Chances(
        was=old.odds(sides),
        now=new.odds(sides),
        difference={side: paired_difference(*new.tally.swings(side), fights) for side in sides},
    )


class _Future:
    """The fights that could follow one event of a log."""

    def __init__(self, log: Log, event: Event) -> None:
        self._log, self._round, self._fork = log, event.round, Fork.just_after(log, event)
        self.stage, self.tally = log.stages[-1][0], Tally()
        self.homes = {home: name for stage, _ in log.stages for home, name in stage.homes.items()}
        self._keys = fresh_keys(self.stage, _SEED)

    def fight(self) -> tuple[Ending, list[Toll]]:
        referee = self._fork.fight_through(
            self._log.stages, next(self._keys), lookahead.enable_lookahead
        )
        return self.tally.count(referee, self.stage)

    def odds(self, sides: list[str]) -> Odds:
        rules = self._log.header.rules
        return odds_of(self.tally, sides, rules, _SEED, self._round, mid_round=True)
