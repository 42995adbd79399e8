"""Each side's chances from a point in a logged fight."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from affray.core.codec import as_json
from affray.core.events import Event
from affray.core.recorder import Journal, RecordedFight
from affray.core.records import Record
from affray.core.state import Store
from affray.fights.playback import Recall
from affray.fights.whatif import open_under, require_same_ruleset
from affray.log.story import LogLike, Story, known_to, open_log
from affray.rulebook.plugins.blame import blaming
from affray.rulebook.stage import Stage
from affray.study.intervals import Interval, wilson
from affray.study.tally import Tally
from affray.study.trials import Progress, require_fights

DEFAULT_FIGHTS = 1_000


class Odds(Record):
    """How `fights` continuations ended, from the end of `round` or from partway through it."""

    round: int
    mid_round: bool
    rules: str
    seed: int
    fights: int
    wins: dict[str, int]
    draws: int
    unfinished: int
    win_rates: dict[str, Interval]

    def to_json(self) -> dict[str, Any]:
        """What `--json` prints."""
        return as_json(self)


def odds(
    log: LogLike,
    rules: str | None = None,
    *,
    round: int | None = None,
    fights: int = DEFAULT_FIGHTS,
    seed: int = 0,
    plugins: Sequence[str | Path] = (),
    progress: Progress | None = None,
) -> Odds:
    """The chances after `round` (0 is before the fight), or else from where the log stops.

    The tactics play every side from there, on fresh dice, knowing what the log has dealt. Given
    one combatant's Story, they deal and declare afresh whatever it could not know.
    """
    if rules is None:
        opened = open_log(log, plugins)
        stage = opened.stages[-1][0]
    else:
        opened, stage = open_under(log, rules, plugins)
    point = opened.last_round if round is None else round
    before, current = opened.through(point), list[Event]()
    if point == opened.last_round and opened.result is None:
        before, current = opened.split_at_last_round()
    viewers = log._viewers if isinstance(log, Story) else ()
    before, current = known_to(viewers, before), known_to(viewers, current)
    start = None
    if point:
        require_same_ruleset(opened, stage)
        start = opened.store_after(before)
    elif stage.muster.varies and stage.rulebook.name == opened.header.plugins[0].name:
        # These are the chances of this fight, whose hit points have been rolled already.
        start = stage.opening(stage.keys(opened.header.seed, opened.header.fight))._store
    tally = fight_from(
        stage, start, current if point else (), require_fights(fights), seed, progress
    )
    sides = stage.encounter.sides
    return Odds(
        round=point,
        mid_round=bool(point and current),
        rules=rules or opened.header.rules,
        seed=seed,
        fights=fights,
        wins={side: tally.wins(side) for side in sides},
        draws=tally.endings["draw", None],
        unfinished=tally.endings["unfinished", None],
        win_rates={side: wilson(tally.wins(side), fights) for side in sides},
    )


def fight_from(
    stage: Stage,
    start: Store | None,
    current: Sequence[Event],
    fights: int,
    seed: int,
    progress: Progress | None = None,
) -> Tally:
    """Fight on from between two rounds, first repeating the `current` round as far as it got."""
    tally, wiring = Tally(), stage.rulebook.wiring
    with blaming(stage.homes, "while working out the odds"):
        # Negative numbers belong to no logged fight, so the odds cannot peek at its coming dice.
        for number in range(-1, -1 - fights, -1):
            keys, store = stage.keys(seed, number), start
            if store and current:
                store, recall = store.copy(), Recall(current, wiring.corrections)
                RecordedFight(wiring, store, keys, Journal(), recall)._play_through(store.round + 1)
            tally.count(stage.fight_out(keys, store))
            if progress:
                progress(tally.fights, fights)
    return tally
