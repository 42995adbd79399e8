"""How each rule spec differs from the first, and the fights that show it."""

from collections.abc import Iterator, Sequence

from affray.core.names import in_prose, plural
from affray.report.document import Action, Actions, Chart, Series
from affray.rulebook.traits import JOINERS
from affray.study.intervals import Difference
from affray.study.reporting.figures import change, rise_or_fall
from affray.study.results import Flip, Result


def differences(result: Result) -> Iterator[str]:
    """A sentence for the first side, and one for any other that does not just mirror it."""
    (side, first), *others = (result.difference or {}).items()
    if _unused_rules(result) and result.flipped == 0 and not _changes(result, side, first):
        return  # `unused_rules` says why nothing changed.
    yield _sentence(result, side, _changes(result, side, first) or ["no clear change"])
    if len(others) > 1 or not _mirror_each_other(first, others[0][1]):
        for side, wins in others:
            if changes := _changes(result, side, wins):
                yield _sentence(result, side, changes)


def _sentence(result: Result, side: str, changes: list[str]) -> str:
    return f"{result.name}, for {side}: {'; '.join(changes)}."


def _changes(result: Result, side: str, wins: Difference) -> list[str]:
    """Those that are beyond chance."""
    changes: dict[str, Difference | None] = {"the chance of winning": wins}
    if losses := result.losses.get(side):
        changes["the chance of losing someone"] = losses.any_difference
        changes["the health left"] = losses.health_difference
    return [f"{what} {rise_or_fall(by)}" for what, by in changes.items() if by and by.detectable]


def _mirror_each_other(one: Difference, other: Difference) -> bool:
    return one.detectable == other.detectable and abs(one.estimate + other.estimate) < 0.01


def unused_rules(results: Sequence[Result]) -> Iterator[str]:
    for result in results:
        for rule in _unused_rules(result):
            yield (
                f"Under {result.name}, {rule} never made a difference, "
                "so these fights say nothing about it."
            )


def _unused_rules(result: Result) -> list[str]:
    """Nobody is waiting on the worth of a rule that joins by itself."""
    return [name for name in result.never_used if name not in JOINERS]


def differences_chart(results: Sequence[Result]) -> Chart:
    """Every difference from the first result, clear or not."""
    baseline, *others = results
    rows = [
        (f"{result.name}: {side}", wins, result.losses.get(side))
        for result in others
        for side, wins in (result.difference or {}).items()
    ]
    columns: dict[str, list[Difference | None]] = {
        "Wins": [wins for _, wins, _ in rows],
        "Loses someone": [losses.any_difference if losses else None for *_, losses in rows],
        "Health left": [losses.health_difference if losses else None for *_, losses in rows],
    }
    series = tuple(
        Series(name, tuple(change(each) if each else None for each in column))
        for name, column in columns.items()
        if any(column)
    )
    return Chart(
        "intervals",
        tuple(label for label, *_ in rows),
        series,
        title=f"Every difference from {baseline.name}",
        label_title="Side",
        value_title="Points",
        unit="points",
        reference=0,
        detail=True,
    )


def pairing(results: Sequence[Result]) -> Iterator[str]:
    baseline, *others = results
    for result in others:
        if result.flipped is not None:
            flipped = plural(result.flipped, "fight")
            yield f"{result.name} had the dice of {baseline.name}, and {flipped} ended otherwise."
    if unpaired := [result.name for result in others if result.flipped is None]:
        yield (
            f"Dice cannot be shared between systems, so the differences of {in_prose(unpaired)} "
            "are less sure than a house rule's."
        )


def flipped_fights(results: Sequence[Result], seed: int) -> Iterator[Actions]:
    """The short report has one fight for each spec. The details have each under both specs."""
    baseline, *others = results
    first: list[Action] = []
    rest: list[Action] = []
    for result in others:
        for index, flip in enumerate(result.flips or ()):
            label = f"Fight {flip.fight} was {flip.was}, and under {result.name} is {flip.now}"
            (rest if index else first).append(_watch(label, result, flip, seed, flip.command))
            label = f"Fight {flip.fight} as it was under {baseline.name}"
            was = _watch(label, baseline, flip, seed, flip.baseline_command)
            rest += [] if was in rest else [was]
    if first:
        yield Actions(tuple(first), title="The same dice, another ending")
        yield Actions(tuple(rest), title="More fights to watch", detail=True)


def _watch(label: str, result: Result, flip: Flip, seed: int, command: str) -> Action:
    return Action(
        label, "watch", {"rules": result.rules, "seed": seed, "fight": flip.fight}, command
    )
