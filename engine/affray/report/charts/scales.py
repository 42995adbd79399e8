"""Where along an axis a value falls, and which values get a label."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

# Rough widths in pixels: of a digit, of the space between labels, and of an axis at its shortest.
_DIGIT, _GAP = 7, 14
_ON_A_DESKTOP, _ON_A_PHONE = 480, 240


@dataclass(frozen=True, slots=True)
class Tick:
    at: float
    label: str
    fits_a_phone: bool = True


@dataclass(frozen=True, slots=True)
class Scale:
    """The values at the left and right of a chart, or at its top and bottom."""

    start: float
    end: float

    def place(self, value: float) -> float:
        """How far along it is, from 0 to 100."""
        return round(100 * (value - self.start) / (self.end - self.start), 2)


def round_step(span: float, most: int) -> int:
    """The least of 1, 2, 5, 10, 20 and so on that fits into the span no more than `most` times."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if span // step <= most)


def number_ticks(numbers: Sequence[int], places: Sequence[float]) -> list[Tick]:
    """A label for as many of these numbers as there is room for."""
    pixels = _DIGIT * max(len(str(number)) for number in numbers) + _GAP
    on_a_desktop = _spaced_out(places, 100 * pixels / _ON_A_DESKTOP)
    on_a_phone = _spaced_out(on_a_desktop, 100 * pixels / _ON_A_PHONE)
    number_at = dict(zip(places, numbers, strict=True))
    return [Tick(at, str(number_at[at]), at in on_a_phone) for at in on_a_desktop]


def _spaced_out(places: Sequence[float], gap: float) -> list[float]:
    kept = [places[0]]
    for place in places[1:]:
        if place - kept[-1] >= gap:
            kept.append(place)
    return kept
