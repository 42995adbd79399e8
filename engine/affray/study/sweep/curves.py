"""One measure over the points of a sweep, as charts and in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from affray.report.document import Action, Chart, Figure, Series
from affray.study.reporting.figures import mean, share
from affray.study.sweep.axes import Axis
from affray.study.sweep.measures import Measure, measured
from affray.study.sweep.points import Point, spell

# For each measure: its title, and what its figures are.
_MEASURES = {
    "wins": ("Chance of winning for {side}", "Share of the fights that someone won"),
    "losses": ("Chance of losing someone for {side}", "Share of all fights"),
    "health": ("Health left to {side}", "Share of full health, with the fallen as none"),
    "length": ("Length of the fight", "Mean, in each system's own unit"),
}


@dataclass(frozen=True, slots=True)
class Curves:
    """`names` stand for the rule specs, in the order of each point's results."""

    axes: Sequence[Axis]
    points: Sequence[Point]
    names: Sequence[str]
    side: str
    measure: Measure

    @property
    def title(self) -> str:
        return _MEASURES[self.measure][0].format(side=self.side)

    def charts(self) -> list[Chart]:
        """Lines along numbers, bars for words, and for two axes a heat map under each spec."""
        first = self.axes[0]
        chart = Chart(
            # Nothing lies between two words, so no line may join them.
            "lines" if isinstance(first.values[0], int) else "bars",
            tuple(map(str, first.values)),
            (),
            title=self.title,
            label_title=first.name,
            value_title=_MEASURES[self.measure][1],
            unit="number" if self.measure == "length" else "share",
            reference=0.5 if self.measure == "wins" else None,
        )
        if len(self.axes) == 1:
            places = [(value,) for value in first.values]
            series = (self._series(name, spec, places) for spec, name in enumerate(self.names))
            return [chart.replace(series=tuple(series))]
        return [self._heat_map(chart, spec) for spec in range(len(self.names))]

    def _heat_map(self, chart: Chart, spec: int) -> Chart:
        down, across = self.axes
        rows = (
            self._series(f"{down.name} = {one}", spec, [(one, other) for other in across.values])
            for one in down.values
        )
        return chart.replace(
            kind="heat",
            title=f"{self.title} under {self.names[spec]}",
            labels=tuple(map(str, across.values)),
            label_title=across.name,
            series=tuple(rows),
        )

    def _series(self, name: str, spec: int, places: Sequence[tuple[int | str, ...]]) -> Series:
        """A partial sweep never reached some places."""
        reached = {tuple(point.values.values()): point for point in self.points}
        points = [reached.get(place) for place in places]
        return Series(
            name,
            tuple(self._figure(point, spec) if point else None for point in points),
            tuple(_compare_at(point) if point else None for point in points),
        )

    def _figure(self, point: Point, spec: int) -> Figure | None:
        found = measured(point.results[spec], self.side, self.measure)
        if found is None:
            return None
        return mean(found) if self.measure == "length" else share(found)

    def extremes(self) -> Iterator[str]:
        """For each spec, where the measure is highest and lowest."""
        for spec, name in enumerate(self.names):
            figures = [(self._figure(point, spec), spell(point.values)) for point in self.points]
            ranked = sorted(((each, at) for each, at in figures if each), key=lambda f: -f[0].value)
            subject = f"Under {name}, the {self.title[0].lower()}{self.title[1:]}"
            if not ranked:
                yield f"{subject} is not known."
                continue
            (best, best_at), (worst, worst_at) = ranked[0], ranked[-1]
            if len(ranked) == 1:
                yield f"{subject} is {best.text} with {best_at}."
                continue
            if best.value == worst.value:
                yield f"{subject} is {best.text} throughout."
                continue
            second, second_at = ranked[1]
            is_close = (best.low or 0) <= (second.high or 0)
            yield (
                f"{subject} is highest with {best_at} ({best.text}) and lowest with {worst_at} "
                f"({worst.text})."
                + (f" Luck could put {second_at} ({second.text}) first." if is_close else "")
            )


def _compare_at(point: Point) -> Action:
    return Action(f"Compare with {spell(point.values)}", "compare_at", dict(point.values))
