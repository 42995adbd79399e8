"""Looking for better play for each side, and measuring what it is worth on fresh fights."""

from collections.abc import Callable, Iterator
from typing import Literal

from affray.core.model.records import Record
from affray.core.names import plural
from affray.core.rules.policies import Policy
from affray.fights.run import choose_seed, set_stage
from affray.report.document import Action, Actions, Report
from affray.rulebook.json_records import JsonRecord
from affray.rulebook.plugins.sources import DEFAULT_RULES
from affray.rulebook.plugins.spec import split_label
from affray.rulebook.stage import EncounterLike, load_encounter
from affray.study.intervals import Interval, paired_difference
from affray.study.reporting import caveats, outcomes
from affray.study.reporting.figures import points
from affray.study.results import Result, summarise
from affray.study.running.trials import Progress, Trial, side_named
from affray.study.running.workers import open_pool
from affray.study.tuning.candidates import Change, Habits
from affray.study.tuning.races import Track, as_house_rule
from affray.study.warnings import doubts

_MOST_CHANGES = 3
_FRESH_FIGHTS = 1_500
_FIGHTS_PER_CHOICE = 600
_MOST_CHOICES = 6
# For the progress bar alone: how far a search goes depends on what it finds.
_USUAL_FIGHTS_PER_SIDE = 15_000
_NO_GAIN = Interval(0, 0, 0)
Kind = Literal["dominant", "trap", "decision", "unclear"]
_KINDS = {
    "dominant": "is always right: no situation tried is better without it",
    "trap": "is a trap: no situation tried is better with it",
    "decision": "is a real decision: it is best taken only at times",
    "unclear": "made no clear difference",
}


class Appraisal(Record):
    """A choice that a house rule offers. `worth` is that of always taking it, against never."""

    choice: str
    kind: Kind
    worth: Interval


class SideTuning(Record):
    """`gain` is in win rate, from fights that the search never saw, and is 0 with no `changes`."""

    gain: Interval
    changes: tuple[Change, ...]
    tried: int
    choices: tuple[Appraisal, ...]


class Tuning(JsonRecord):
    """`before` and `after` have the odds as the sides play now, and with all their changes.

    `house_rule` is the text of a data-only rule that makes them. If `partial`, the run stopped
    before its last side, and `error` says why, unless it was by Ctrl-C.
    """

    seed: int
    encounter: str
    rules: str
    sides: dict[str, SideTuning]
    before: Result | None
    after: Result | None
    house_rule: str
    partial: bool
    warnings: tuple[str, ...] = ()
    error: str | None = None
    label: str = ""

    def report(self) -> Report:
        """What better play is worth to each side, what it is, and the odds with and without it."""
        stopped = [caveats.stopped_early("sides", self.error)] if self.partial else []
        has_changes = any(found.changes for found in self.sides.values())
        odds = [self.before.replace(label="as now")] if self.before else []
        if self.after and has_changes:
            odds.append(self.after.replace(label="with all changes"))
        advice = [
            block
            for side, found in self.sides.items()
            for block in caveats.notes(f"How {side} should play", _advice(found))
        ]
        arguments: dict[str, str | int] = {"rules": self.rules, "house_rule": self.house_rule}
        keep = Action("Keep this play as a house rule", "keep_play", arguments)
        keeping = ["`--save FILE.toml` keeps this play as a house rule."] if has_changes else []
        method = (
            "Gains are measured on fresh fights, against foes who play as before. Only simple "
            "changes were tried, so the best play may be worth more."
        )
        return Report(
            title=self.encounter or "Better play",
            basis=f"better play under {self.label or self.rules}, seed {self.seed}",
            headline=(*stopped, *(_worth(side, found) for side, found in self.sides.items())),
            blocks=(
                *advice,
                *([outcomes.outcomes_chart(odds).replace(title="The odds")] if odds else []),
                *caveats.doubts_about(self.warnings),
                *([Actions((keep,))] if has_changes else []),
                *caveats.notes("Worth knowing", [*caveats.worth_knowing(odds), method, *keeping]),
            ),
        )


def _worth(side: str, found: SideTuning) -> str:
    tried = plural(found.tried, "change")
    if found.changes:
        return f"For {side}, the best of {tried} in play is worth {points(found.gain)} in wins."
    return f"For {side}, nothing better was found among {tried} in play."


def _advice(found: SideTuning) -> Iterator[str]:
    yield from (f"{change.says}." for change in found.changes)
    for each in found.choices:
        yield (
            f"To {each.choice} {_KINDS[each.kind]}. "
            f"Always, against never, is worth {points(each.worth)}."
        )


def tune(
    encounter: EncounterLike,
    rules: str = DEFAULT_RULES,
    *,
    side: str | None = None,
    seed: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    preview: Callable[[Tuning], None] | None = None,
) -> Tuning:
    """Search the tactics' dials, and simple policies, for better play by one side or by each.

    `preview` is given the partial result after each side.
    """
    loaded, seed = load_encounter(encounter), choose_seed(seed)
    wanted = loaded.sides if side is None else [side_named(side, loaded)]
    label, rules = split_label(rules)
    stage = set_stage(loaded, rules)
    sides: dict[str, SideTuning] = {}
    before: Result | None = None
    after: Result | None = None

    def report(fought: int) -> None:
        if progress:
            progress(fought, max(_USUAL_FIGHTS_PER_SIDE * len(wanted), fought + _FRESH_FIGHTS))

    def so_far(error: str | None = None) -> Tuning:
        play = {name: found.changes for name, found in sides.items()}
        return Tuning(
            seed=seed,
            encounter=loaded.name,
            rules=rules,
            sides=dict(sides),
            before=before,
            after=after,
            house_rule=as_house_rule(play, stage.rulebook.name),
            partial=after is None,
            warnings=doubts([stage]),
            error=error,
            label=label,
        )

    with open_pool(workers, scheduler, has_results=lambda: bool(sides)) as pool:
        track = Track(stage, rules, seed, pool.workers, report)
        # This shows a rule's fault with the command that repeats it, before the search starts.
        track.trial([{}], Habits.FIGHTS)
        proofs = []
        for name in wanted:
            habits = Habits(stage, name, seed, on_fight=lambda: report(track.fought))
            sides[name], proof = _tune_side(track, name, habits)
            proofs += [proof] if proof else []
            if preview:
                preview(so_far())
        play = {name: found.changes for name, found in sides.items()}
        if len(proofs) == 1:  # Only one side changes its play, and those odds are known by now.
            (odds,) = proofs
        else:
            odds = track.trial([{}, play] if proofs else [{}], _FRESH_FIGHTS)
        before, after = summarise(odds, 0), summarise(odds, len(odds.specs) - 1)
    return so_far(pool.error)


def _tune_side(track: Track, side: str, habits: Habits) -> tuple[SideTuning, Trial | None]:
    """With the fresh fights that showed its gain, if there is one."""
    candidates = list(habits.changes())
    best, runners = track.race(side, [], candidates)
    changes: list[Change] = []
    while best:
        changes.append(best)
        if len(changes) == _MOST_CHANGES:
            break
        best, runners = track.race(side, changes, runners)
    proof = track.trial([{}, {side: changes}], _FRESH_FIGHTS) if changes else None
    gain = _gains(proof, side)[0] if proof else _NO_GAIN
    if gain.low <= 0:
        gain, changes, proof = _NO_GAIN, [], None
    offered = [
        (question, answer)
        for question, asked in habits.questions.items()
        for answer in sorted(asked.house & asked.offered.keys())
    ]
    choices = [_appraise(track, side, habits, *each) for each in offered[:_MOST_CHOICES]]
    return SideTuning(gain, tuple(changes), len(candidates), tuple(choices)), proof


def _appraise(track: Track, side: str, habits: Habits, question: str, answer: str) -> Appraisal:
    """Never taking a choice, against taking it always, and only in each kind of situation."""
    never = habits.change(Policy(question, avoid=answer))
    plays = [{side: [never]}] + [
        {side: [never, each]} for each in habits.choosing(question, answer)
    ]
    always, *sometimes = _gains(track.trial(plays, _FIGHTS_PER_CHOICE), side)
    kind: Kind = "dominant" if always.low > 0 else "trap" if always.high < 0 else "unclear"
    if any(each.low > max(0, always.estimate) for each in sometimes):
        kind = "decision"
    return Appraisal(habits.topic(question, answer), kind, always)


def _gains(trial: Trial, side: str) -> list[Interval]:
    changes = [paired_difference(*each.swings(side), trial.fights) for each in trial.tallies[1:]]
    return [Interval(each.estimate, each.low, each.high) for each in changes]
