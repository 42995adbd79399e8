"""Trying ways of playing against each other, on the same dice."""

from collections.abc import Callable, Mapping, Sequence
from math import sqrt

import tomli_w

from affray.core.model.codec import as_json
from affray.rulebook.plugins.sources import PluginSource
from affray.rulebook.stage import Stage
from affray.study.intervals import SIGNIFICANCE, paired_p_value
from affray.study.running.tally import Tally
from affray.study.running.trials import Trial
from affray.study.running.workers import Workers
from affray.study.tuning.candidates import Change

Play = Mapping[str, Sequence[Change]]
"""The changes that each side makes."""

# The fights in each heat, and how many runners go on from it.
_HEATS = ((40, 16), (160, 6), (600, 1))
# The least batch is one fight under every play of a trial, and no progress is heard during it.
_MOST_RUNNERS_AT_ONCE = 16


def as_house_rule(play: Play, ruleset: str) -> str:
    """The TOML of a data-only house rule under which the sides play that way."""
    changes = [(side, change) for side, own in play.items() for change in own]
    dials: dict[str, dict[str, float | None]] = {}
    for side, change in changes:
        if change.dial:
            dials.setdefault(side, {})[change.dial] = change.value
    about = " ".join(f"{side}: {change.says}." for side, change in changes)
    rule = {
        "about": about or "No change of play.",
        "for": ruleset,
        "policies": [as_json(change.policy) for _, change in changes if change.policy],
        "dials": dials,
    }
    return tomli_w.dumps({key: value for key, value in rule.items() if value})


class Track:
    """Runs trials of one stage. Each has dice that no earlier one had, drawn from the seed."""

    def __init__(
        self, stage: Stage, spec: str, seed: int, workers: Workers, report: Callable[[int], None]
    ) -> None:
        self._stage, self._spec, self._seed = stage, spec, seed
        self._workers, self._report = workers, report
        self._next_fight = self.fought = 0

    def trial(self, plays: Sequence[Play], fights: int) -> Trial:
        """The first way of playing is the baseline."""
        trial = self._run(plays, fights)
        self._next_fight += fights
        return trial

    def _heat(self, baseline: Play, plays: Sequence[Play], fights: int) -> list[Tally]:
        """A tally for each play against the baseline, all on the same dice."""
        tallies: list[Tally] = []
        for first in range(0, len(plays), _MOST_RUNNERS_AT_ONCE):
            group = plays[first : first + _MOST_RUNNERS_AT_ONCE]
            tallies += self._run([baseline, *group], fights).tallies[1:]
        self._next_fight += fights
        return tallies

    def _run(self, plays: Sequence[Play], fights: int) -> Trial:
        staged = []
        for play in plays:
            staged.append((self._spec, self._under(play)))
            self._report(self.fought)
        trial = Trial(self._stage.encounter, staged, self._seed, first_fight=self._next_fight)
        trial.run_until(
            fights, self._workers, lambda: self._report(self.fought + trial.fights * len(plays))
        )
        self.fought += fights * len(plays)
        return trial

    def race(
        self, side: str, settled: Sequence[Change], runners: Sequence[Change]
    ) -> tuple[Change | None, Sequence[Change]]:
        """The best change to add to those `settled`, if any, and the other finalists.

        Once something is settled, the runners are such finalists, and run only the last heat.
        """
        swings, finalists = dict.fromkeys(runners, (0, 0)), runners
        # Dials are few, and shift few fights, so they could go out of the first heat by bad luck.
        byes = [] if settled else [each for each in runners if each.dial]
        for fights, places in _HEATS[-1:] if settled else _HEATS:
            if not runners:
                return None, ()
            plays = [{side: [*settled, each]} for each in runners]
            tallies = self._heat({side: settled}, plays, fights)
            for change, tally in zip(runners, tallies, strict=True):
                (gained, lost), (more, fewer) = swings[change], tally.swings(side)
                swings[change] = gained + more, lost + fewer
            # One that has changed no fight yet may be rare, but cannot be worth much.
            hopeful = [each for each in runners if swings[each][0] and _lead(*swings[each]) > -1]
            finalists = sorted(hopeful, key=lambda each: swings[each][1] - swings[each][0])
            runners, byes = list(dict.fromkeys([*finalists[:places], *byes])), []
        if not runners or not _is_clear_gain(*swings[runners[0]]):
            return None, ()
        return runners[0], [each for each in finalists if each.subject != runners[0].subject]

    def _under(self, play: Play) -> Stage:
        if not any(play.values()):
            return self._stage
        rulebook = self._stage.rulebook
        tuned = PluginSource("being-tuned", "data", text=as_house_rule(play, rulebook.name))
        return Stage(self._stage.encounter, [*rulebook.sources, tuned])


def _is_clear_gain(gained: int, lost: int) -> bool:
    return gained > lost and paired_p_value(gained, lost) <= SIGNIFICANCE


def _lead(gained: int, lost: int) -> float:
    """In standard errors."""
    return (gained - lost) / sqrt(gained + lost or 1)
