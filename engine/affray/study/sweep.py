"""A comparison at every value of one or two fields or options, and where the sides are even."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise, product
from math import prod
from typing import Any

from affray.core import limits
from affray.core.codec import as_json
from affray.core.errors import AffrayError, InputError
from affray.core.records import Record
from affray.encounter.model import Encounter
from affray.fights.run import choose_seed
from affray.rulebook.stage import EncounterLike, load_encounter, stage_under
from affray.study.axes import Axis, read_axis, with_value
from affray.study.intervals import Interval, wilson
from affray.study.results import Result, summarise
from affray.study.trials import Progress, Specs, Trial, require_fights, stage_each
from affray.study.warnings import doubts
from affray.study.workers import WorkerLostError, open_workers

FIGHTS_PER_POINT = 500
Values = dict[str, int | str]


class Point(Record):
    """One result per rule spec, in order, at these values."""

    values: Values
    results: tuple[Result, ...]


class BreakEven(Record):
    """Where, along the first axis, the first side wins as often as all others together.

    `value` is the nearest value tried and `crossing` the interpolated one. If the lead never
    changes hands both are None, and `ahead` says whether that side leads throughout; it is None
    if no fight was won. `even` lists the values at which neither lead is beyond chance. `given`
    is the value of the second axis, if there is one.
    """

    rules: str
    given: Values
    value: int | str | None
    crossing: float | None
    even: tuple[int | str, ...]
    ahead: bool | None


class Sweep(Record):
    """`side` is the encounter's first. If `partial`, the run stopped before its last point.

    `error` says why it stopped, unless it was by Ctrl-C.
    """

    seed: int
    encounter: str
    side: str
    rules: tuple[str, ...]
    axes: tuple[Axis, ...]
    points: tuple[Point, ...]
    break_even: tuple[BreakEven, ...]
    left_out: dict[str, str]
    partial: bool
    warnings: tuple[str, ...] = ()
    error: str | None = None

    def to_json(self) -> dict[str, Any]:
        """What `--json` prints."""
        return as_json(self)


def sweep(
    encounter: EncounterLike,
    vary: str | Sequence[str],
    rules: Specs = None,
    *,
    fights: int = FIGHTS_PER_POINT,
    seed: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Sweep:
    """Compare at each value of what `vary` names, such as `orc.count=2..8`."""
    axes = _read_axes([vary] if isinstance(vary, str) else vary)
    loaded = load_encounter(encounter)
    seed = choose_seed(seed)
    require_fights(fights)
    staged, left_out = stage_each(loaded, rules)
    specs = tuple(spec for spec, _ in staged)
    grid = [
        dict(zip((axis.name for axis in axes), values, strict=True))
        for values in product(*(axis.values for axis in axes))
    ]
    # Every point is set up before any is fought, so that a bad value is reported at once.
    trials = [_trial_at(values, loaded, specs, seed) for values in grid]
    points: list[Point] = []
    error = None

    def report() -> None:
        if progress:
            progress(sum(trial.fights for trial in trials), fights * len(trials))

    try:
        with open_workers(workers, scheduler) as pool:
            for values, trial in zip(grid, trials, strict=True):
                with _naming(values):
                    trial.run_until(fights, pool, report)
                results = tuple(summarise(trial, index) for index in range(len(specs)))
                points.append(Point(values, results))
    except (KeyboardInterrupt, WorkerLostError) as stop:
        if not points:
            raise
        if isinstance(stop, WorkerLostError):
            error = f"with {_spell(grid[len(points)])}: {stop}"
    side = loaded.sides[0]
    partial = len(points) < len(grid)
    # A value can bring doubts of its own, as an override for one system does.
    warnings = [*doubts([stage for _, stage in staged])]
    warnings += [each for trial in trials for each in doubts(trial.stages)]
    return Sweep(
        seed=seed,
        encounter=loaded.name,
        side=side,
        rules=specs,
        axes=axes,
        points=tuple(points),
        break_even=() if partial else _break_evens(axes, specs, points, side),
        left_out=left_out,
        partial=partial,
        warnings=tuple(dict.fromkeys(warnings)),
        error=error,
    )


def _read_axes(vary: Sequence[str]) -> tuple[Axis, ...]:
    axes = tuple(map(read_axis, vary))
    if len(axes) not in (1, 2) or len({axis.name for axis in axes}) < len(axes):
        raise InputError("a sweep varies one thing, or two different things")
    if (size := prod(len(axis.values) for axis in axes)) > limits.SWEEP_POINTS:
        raise InputError(f"that is {size:,} points; the limit is {limits.SWEEP_POINTS}")
    return axes


@contextmanager
def _naming(values: Values) -> Iterator[None]:
    try:
        yield
    except AffrayError as error:
        raise type(error)(f"with {_spell(values)}: {error}") from error


def _spell(values: Values) -> str:
    return ", ".join(f"{name}={value}" for name, value in values.items())


def _trial_at(values: Values, encounter: Encounter, specs: Sequence[str], seed: int) -> Trial:
    data = dict(encounter.data)
    for name, value in values.items():
        data, specs = with_value(data, specs, name, value)
    with _naming(values):
        varied = load_encounter(data)
        return Trial(varied, [(spec, stage_under(varied, spec)) for spec in specs], seed)


def _break_evens(
    axes: Sequence[Axis], specs: Sequence[str], points: Sequence[Point], side: str
) -> tuple[BreakEven, ...]:
    """One for each spec, and for each value of the second axis if there is one."""
    along = axes[0]
    rows: list[Values] = [{}]
    if len(axes) == 2:
        rows = [{axes[1].name: value} for value in axes[1].values]
    found = []
    for (index, spec), given in product(enumerate(specs), rows):
        shares = {}
        for point in points:
            in_this_row = all(point.values[name] == value for name, value in given.items())
            if in_this_row and (share := _share_of_wins(point.results[index], side)):
                shares[point.values[along.name]] = share
        found.append(_break_even(spec, given, shares))
    return tuple(found)


def _share_of_wins(result: Result, side: str) -> Interval | None:
    decided = sum(result.wins.values())
    return wilson(result.wins.get(side, 0), decided) if decided else None


def _break_even(spec: str, given: Values, shares: dict[int | str, Interval]) -> BreakEven:
    leads = {value: share.estimate - 0.5 for value, share in shares.items()}
    even = tuple(value for value, share in shares.items() if share.low <= 0.5 <= share.high)
    # Neighbouring values between which the lead changes hands, or at which there is none.
    crossings = [(one, other) for one, other in pairwise(leads) if leads[one] * leads[other] <= 0]
    if not crossings:
        ahead = min(leads.values()) > 0 if leads else None
        return BreakEven(spec, given, value=None, crossing=None, even=even, ahead=ahead)
    nearest = min((value for pair in crossings for value in pair), key=lambda at: abs(leads[at]))
    one, other = next(pair for pair in crossings if nearest in pair)
    crossing = None
    if isinstance(one, int) and isinstance(other, int):
        drop = leads[one] - leads[other]
        crossing = one + (other - one) * leads[one] / drop if drop else float(one)
    return BreakEven(spec, given, value=nearest, crossing=crossing, even=even, ahead=None)
