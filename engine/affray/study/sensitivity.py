"""Which of our readings of a rule text an answer rests on: each other reading, on the same dice."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from affray.core.errors import AffrayError
from affray.core.model.codec import to_plain
from affray.core.model.questions import option_key
from affray.core.model.records import Record
from affray.core.names import in_prose, plural
from affray.core.rules.parts import Option
from affray.core.shell import command_line
from affray.fights.run import choose_seed, set_stage
from affray.report.document import Action, Actions, Chart, Report, Series, Table
from affray.rulebook.json_records import JsonRecord
from affray.rulebook.plugins.sources import DEFAULT_RULES, labels_of
from affray.rulebook.plugins.spec import SpecItem, parse_spec, spell_spec, split_label
from affray.rulebook.stage import EncounterLike, Stage, load_encounter, stage_under
from affray.study.comparison import DEFAULT_FIGHTS
from affray.study.intervals import SIGNIFICANCE, Difference, Interval, paired_p_value
from affray.study.reporting import caveats, outcomes
from affray.study.reporting.figures import (
    change,
    in_words,
    percent,
    percent_range,
    share,
    spell_value,
)
from affray.study.results import Result, favoured_in, summarise
from affray.study.running.previews import previewing
from affray.study.running.trials import Progress, Trial, require_fights, side_named
from affray.study.running.workers import open_pool
from affray.study.warnings import MANY_UNFINISHED, doubts, unplayed_choices

_FIGHTS_TO_SIZE_UP, _FEWEST_FIGHTS = 50, 200
# About a minute on two cores. It is a count, since the result may depend on nothing but the seed.
_COMBATANT_ROUNDS = 800_000
_MOST_IN_THE_SHORT_REPORT, _MOST_IN_A_SENTENCE = 5, 3


class Reading(Record):
    """One other `reading` of a `ruling`, and the `rules` that play it, which `compare` accepts.

    The ruling `came_up` in so many fights. `difference` is in the side's win rate, and is `clear`
    if it is beyond chance even among this many rows. `favoured` is None if no side is. `name` is
    the reading as reports give it, such as `charge bonus: 0 (not 2)`.
    """

    rules: str
    ruling: str
    reading: str
    about: str
    came_up: int
    difference: Difference
    clear: bool
    win_rate: Interval
    unfinished_rate: Interval
    favoured: str | None
    name: str = ""


class Sensitivity(JsonRecord):
    """`baseline` has the figures under the spec as given. `rows` come largest effect first.

    `idle` lists the rulings that no fight met, and `left_out` any reading that could not be played.
    `partial`, `warnings` and `error` are as in a Comparison. `source` is the encounter in commands.
    """

    seed: int
    encounter: str
    side: str
    baseline: Result
    favoured: str | None
    rows: tuple[Reading, ...]
    idle: tuple[str, ...]
    left_out: dict[str, str]
    partial: bool
    warnings: tuple[str, ...] = ()
    error: str | None = None
    source: str = "ENCOUNTER"

    def report(self) -> Report:
        """The readings that clearly move the odds, each with what its ruling is about."""
        baseline = self.baseline
        stopped = [caveats.stopped_early("fights", self.error)] if self.partial else []
        clear = [row for row in self.rows if row.clear]
        # A reading that changes who is favoured is never left to the details.
        shown = [
            row
            for index, row in enumerate(clear)
            if index < _MOST_IN_THE_SHORT_REPORT or row.favoured != self.favoured
        ]
        method = "Readings are tried one at a time, and the fighters do not adapt their play."
        asides = [*caveats.worth_knowing([baseline]), method]
        idle = [f"{in_prose([in_words(each) for each in self.idle])}."] if self.idle else []
        fights = plural(baseline.fights, "fight")
        return Report(
            title=self.encounter or "Other readings",
            basis=f"other readings of {baseline.name}, on the same {fights}, seed {self.seed}",
            headline=(*stopped, *self._answer(clear)),
            blocks=(
                *([self._chart(shown or self.rows).replace(detail=not shown)] if self.rows else []),
                *caveats.doubts_about([*self.warnings, *self._stalled()], self.left_out),
                *caveats.notes("What these rulings decide", map(_meaning, shown)),
                *self._offers(shown[:1], "Try it", detail=False),
                *caveats.notes("Worth knowing", asides),
                *([self._every_reading()] if self.rows else []),
                *self._offers(clear[1:], "Try the others", detail=True),
                *caveats.notes("Rulings that never came up", idle, detail=True),
            ),
        )

    def _answer(self, clear: Sequence[Reading]) -> Iterator[str]:
        baseline, rate = self.baseline, self.baseline.win_rates[self.side].estimate
        yield f"{outcomes.who_wins([baseline])} {outcomes.who_loses_someone([baseline])}"
        upsets: dict[str | None, list[str]] = {}
        for row in clear:
            if row.favoured != self.favoured:
                upsets.setdefault(row.favoured, []).append(f"'{row.name}'")
        for favoured, names in upsets.items():
            more = len(names) - _MOST_IN_A_SENTENCE
            named = names[:_MOST_IN_A_SENTENCE] + ([f"{more} more below"] if more > 0 else [])
            verdict = f"the odds favour {favoured}" if favoured else "no side is clearly favoured"
            yield f"With {' or '.join(named)}, {verdict}."
        if not self.rows:
            yield "No ruling came up in these fights."
        elif not upsets:
            tried = plural(len(self.rows), "other reading")
            yield f"Of {tried} of the rules, none clearly changes who is favoured."
        if clear:
            ends = percent_range([rate, *(row.win_rate.estimate for row in clear)])
            yield f"Depending on the reading, the chance of winning for {self.side} is {ends}."

    def _chart(self, rows: Sequence[Reading]) -> Chart:
        changes = tuple(change(row.difference) for row in rows)
        return Chart(
            "intervals",
            tuple(row.name for row in rows),
            (Series("Points", changes, tuple(map(self._try, rows))),),
            title=f"Change in the chance of winning for {self.side}",
            label_title="Reading",
            value_title="Points",
            unit="points",
            reference=0,
        )

    def _every_reading(self) -> Table:
        rows = tuple(
            (
                row.name,
                _about(row),
                share(row.win_rate),
                change(row.difference),
                "clear" if row.clear else "could be luck",
            )
            for row in self.rows
        )
        columns = ("Reading", "What the ruling decides", "Wins", "Points", "Effect")
        return Table(columns, rows, title="Every reading", detail=True)

    def _offers(self, rows: Sequence[Reading], title: str, *, detail: bool) -> list[Actions]:
        return [Actions(tuple(map(self._try, rows)), title=title, detail=detail)] if rows else []

    def _try(self, row: Reading) -> Action:
        baseline = self.baseline.rules
        words = ["affray", "compare", self.source, "--rules", baseline, "--rules", row.rules]
        arguments: dict[str, str | int] = {"baseline": baseline, "rules": row.rules}
        return Action(f"Compare with '{row.name}'", "try_reading", arguments, command_line(words))

    def _stalled(self) -> list[str]:
        """A reading can lower a win rate by leaving fights unfinished, which helps no foe."""
        return [
            f"With '{row.name}', {percent(row.unfinished_rate.estimate)} of fights never finish."
            for row in self.rows
            if row.unfinished_rate.estimate >= MANY_UNFINISHED
        ]


def _about(row: Reading) -> str:
    return row.about.replace("`", "")


def _meaning(row: Reading) -> str:
    return f"{in_words(row.ruling).capitalize()}: {_about(row)}"


class _Alternative(NamedTuple):
    ruling: Option[Any]
    reading: str
    spec: str
    name: str


def sensitivity(
    encounter: EncounterLike,
    rules: str = DEFAULT_RULES,
    *,
    side: str | None = None,
    fights: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    preview: Callable[[Sensitivity], None] | None = None,
) -> Sensitivity:
    """Try every other reading of each ruling, one at a time, and rank them by their effect.

    The effect is on the win rate of `side`, by default the encounter's first. Each reading gets
    so many `fights`: by default 1,000, or as few as 200 where they are long or large. `preview` is
    given the partial result a few times a second.
    """
    planned = DEFAULT_FIGHTS if fights is None else require_fights(fights)
    loaded = load_encounter(encounter)
    side = side_named(side, loaded)
    label, rules = split_label(rules)
    baseline = set_stage(loaded, rules)
    staged, tried, left_out = [(rules, baseline)], [], {}
    for other in _alternatives(rules, baseline):
        try:
            staged.append((other.spec, stage_under(loaded, other.spec)))
            tried.append(other)
        except AffrayError as refusal:
            left_out[other.spec] = str(refusal)
    trial = Trial(encounter, staged, choose_seed(seed), [each.ruling.id for each in tried])

    def so_far(error: str | None = None) -> Sensitivity:
        as_given, rows = summarise(trial, 0), _rows(trial, tried, side)
        met = {row.ruling for row in rows}
        return Sensitivity(
            seed=trial.seed,
            encounter=loaded.name,
            side=side,
            baseline=as_given.replace(label=label),
            favoured=favoured_in(as_given),
            rows=tuple(sorted(rows, key=lambda row: -abs(row.difference.estimate))),
            idle=tuple(
                dict.fromkeys(each.ruling.id for each in tried if each.ruling.id not in met)
            ),
            left_out=left_out,
            partial=trial.fights < planned,
            warnings=(*doubts([baseline]), *unplayed_choices([baseline], trial.tallies[:1])),
            error=error,
            source=trial.source,
        )

    preview_if_due = previewing(preview, so_far)

    def report() -> None:
        if progress:
            progress(trial.fights, planned)
        preview_if_due()

    with open_pool(workers, scheduler, has_results=lambda: trial.fights > 0) as pool:
        if fights is None:
            trial.run_until(_FIGHTS_TO_SIZE_UP, pool.workers, report)
            planned = _affordable(trial)
        trial.run_until(planned, pool.workers, report)

    return so_far(pool.error)


def _affordable(trial: Trial) -> int:
    """How many fights, in hundreds, each reading can have, going by those so far."""
    rounds = sum(
        length * fights * (1 - tally.spared / tally.fights)
        for tally in trial.tallies
        for length, fights in tally.lengths.items()
    )
    each_fight = max(rounds, 1) * len(trial.stages[0].muster.typical) / trial.fights
    return min(DEFAULT_FIGHTS, max(_FEWEST_FIGHTS, int(round(_COMBATANT_ROUNDS / each_fight, -2))))


def _alternatives(spec: str, stage: Stage) -> Iterator[_Alternative]:
    rulebook, items = stage.rulebook, parse_spec(spec)
    labels = labels_of(rulebook.sources)
    for ruling in rulebook.registry.of(Option):
        position = labels.index(ruling.plugin)
        for value in (ruling.default, *ruling.readings) if ruling.readings else ():
            if value == rulebook.settings.values[ruling]:
                continue
            reading = option_key(value) if isinstance(value, bool) else str(to_plain(value))
            # A plugin that joined by itself must be named, to be given an option.
            changed = items + [SpecItem(each, {}) for each in labels[len(items) : position + 1]]
            changed[position] = changed[position].with_option(ruling.name, reading)
            usual = spell_value(to_plain(rulebook.settings.values[ruling]))
            words = f"{spell_value(to_plain(value))} (not {usual})".replace("_", " ")
            name = f"{in_words(ruling.name)}: {words}"
            yield _Alternative(ruling, reading, spell_spec(changed), name)


def _rows(trial: Trial, tried: list[_Alternative], side: str) -> list[Reading]:
    met = {
        index: other
        for index, other in enumerate(tried, start=1)
        if trial.tallies[index].spared < trial.fights
    }
    clear = clear_of_chance({index: trial.tallies[index].swings(side) for index in met})
    rows = []
    for index, other in met.items():
        result = summarise(trial, index)
        rows.append(
            Reading(
                rules=other.spec,
                ruling=other.ruling.id,
                reading=other.reading,
                about=other.ruling.doc,
                came_up=trial.fights - trial.tallies[index].spared,
                difference=(result.difference or {})[side],
                clear=index in clear,
                win_rate=result.win_rates[side],
                unfinished_rate=result.unfinished_rate,
                favoured=favoured_in(result),
                name=other.name,
            )
        )
    return rows


def clear_of_chance(swings: dict[int, tuple[int, int]]) -> set[int]:
    """Holm's correction of McNemar's exact test, given each row's fights gained and lost."""
    chances = {row: paired_p_value(gained, lost) for row, (gained, lost) in swings.items()}
    clear: set[int] = set()
    for row in sorted(chances, key=chances.__getitem__):
        if chances[row] > SIGNIFICANCE / (len(chances) - len(clear)):
            break
        clear.add(row)
    return clear
