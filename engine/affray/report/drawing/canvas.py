"""An SVG picture that is drawn from the top down, with colours named as in base.css."""

import json
import re
import textwrap
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from affray.report.captions import printable
from affray.report.direction import isolated
from affray.report.document import Chart, Series
from affray.report.palette import series_by_side
from affray.report.tables import likely_range

SIZE = 13
LINE = 16
_FONTS = "-apple-system, 'Segoe UI', Roboto, 'Helvetica Neue', Arial, sans-serif"


def light_colours() -> dict[str, str]:
    styles = (Path(__file__).parents[1] / "pages" / "base.css").read_text(encoding="utf-8")
    return dict(re.findall(r"--([\w-]+): (#\w+)", styles.partition("@media")[0]))


def series_colours(chart: Chart) -> dict[str, str]:
    numbers = series_by_side(series.name for series in chart.series)
    return {name: f"series-{number}" for name, number in numbers.items()}


def width_of(text: str, size: int = SIZE) -> float:
    """A generous guess, since the font is the reader's."""
    return size * sum(map(_ems, printable(text)))


def _ems(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF" or letter in "MWmw%@":
        return 1
    return 0.72 if letter.isupper() else 0.35 if letter in " .,:;'ijlt" else 0.58


def wrapped(text: str, room: float, size: int = SIZE) -> list[str]:
    """Lines that each fit the room."""
    for letters in range(len(text), 1, -1 - len(text) // 100):
        lines = textwrap.wrap(text, letters, replace_whitespace=False, expand_tabs=False)
        if all(width_of(line, size) <= room for line in lines):
            return lines
    return list(text)


class Canvas:
    """`bottom` is how far down it has been filled."""

    def __init__(self, width: int, colours: Mapping[str, str] | None = None) -> None:
        self.width = width
        self.bottom = 0.0
        self._colours = colours
        self._root = Element("svg")

    def add(self, tag: str, parent: Element | None = None, **attributes: str | float) -> Element:
        element = SubElement(self._root if parent is None else parent, tag)
        for name, value in attributes.items():
            if name in {"fill", "stroke"} and value != "none":
                value = self._colours[str(value)] if self._colours else f"var(--{value})"
            written = value if isinstance(value, str) else f"{round(value, 2):g}"
            element.set(name.replace("_", "-"), written)
        return element

    def text(
        self, x: float, middle: float, text: str, anchor: str = "start", **style: str | float
    ) -> None:
        style = {"fill": "muted", "pointer_events": "none"} | style
        element = self.add("text", None, x=x, y=middle + 4.5, text_anchor=anchor, **style)
        element.text = isolated(text)

    def lines(
        self, x: float, middle: float, lines: list[str], anchor: str = "start", **style: str | float
    ) -> None:
        for index, line in enumerate(lines):
            self.text(x, middle + LINE * (index - (len(lines) - 1) / 2), line, anchor, **style)

    def paragraph(
        self, text: str, *, size: int = SIZE, centre: float | None = None, **style: str | float
    ) -> None:
        """Text below what has been drawn, flush left or about a `centre`."""
        room = self.width if centre is None else 2 * min(centre, self.width - centre)
        anchor = "start" if centre is None else "middle"
        for line in wrapped(text, room, size):
            self.text(centre or 0, self.bottom + size * 0.7, line, anchor, font_size=size, **style)
            self.bottom += size * 1.35

    def legend(self, names: Iterable[str]) -> list[tuple[float, float]]:
        """Writes the names in as many rows as they need, and says where each one's key goes."""
        places, x = [], 0.0
        for name in names:
            lines = wrapped(name, self.width - 18)
            width = 18 + width_of(name)
            if x and x + width > self.width:
                x, self.bottom = 0, self.bottom + LINE + 4
            places.append((x + 7, self.bottom + 8))
            self.lines(x + 18, self.bottom + LINE * len(lines) / 2, lines, fill="ink")
            self.bottom += LINE * max(0, len(lines) - 1)
            x += width + 16
        self.bottom += LINE + 8
        return places

    def mark(self, chart: Chart, series: Series, index: int) -> Element:
        """A group for one figure's shapes, which has its tooltip and its action."""
        group, figure = self.add("g"), series.figures[index]
        assert figure is not None
        names = ", ".join(filter(None, (chart.labels[index], series.name)))
        interval = likely_range(figure, chart.unit)
        tooltip = f"{names}: {figure.text}" + (f" ({interval})" if interval else "")
        SubElement(group, "title").text = isolated(tooltip)
        if series.actions and (action := series.actions[index]):
            group.set("data-kind", action.kind)
            group.set("data-arguments", json.dumps(action.arguments))
        return group

    def to_svg(self, label: str, margin: int = 0) -> str:
        """With a `margin`, it has a background too."""
        width, height = self.width + 2 * margin, round(self.bottom) + 2 * margin
        if margin:
            paper = self.add("rect", x=-margin, y=-margin, width=width, height=height, fill="panel")
            self._root.remove(paper)
            self._root.insert(0, paper)
            self._root.set("xmlns", "http://www.w3.org/2000/svg")
        self._root.attrib |= {
            "viewBox": f"{-margin} {-margin} {width} {height}",
            "width": str(width),
            "height": str(height),
            "font-family": _FONTS,
            "font-size": str(SIZE),
            "role": "img",
            "aria-label": printable(label),
        }
        return tostring(self._root, encoding="unicode")
