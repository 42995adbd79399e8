"""A text of stat blocks: which lines name a side, which a creature, and which give its figures."""

import re
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from affray.core import limits
from affray.core.errors import InputError
from affray.core.names import fold, singulars
from affray.encounter.blocks.figures import DICE, plain
from affray.encounter.blocks.labels import GEAR, SPECIAL, Labelled, as_keys
from affray.encounter.blocks.lines import SETTING, Line, read_lines
from affray.reading.places import KeyPath, Place, Problems, Row

_HEADER_ROW = re.compile(
    r"""(?:^|[,;\t|])[ "]*(?:name|combatant|character|monster|creature)[ "]*(?:[,;\t|]|$)""",
    re.IGNORECASE | re.MULTILINE,
)
_COUNT = rf"{DICE}|\d{{1,9}}(?:-\d{{1,9}})?"
_GROUP = re.compile(
    rf"(?:(?P<before>{_COUNT})(?: ?x)? |an? )?(?P<name>.*?)(?: ?\( ?x?(?P<after>{_COUNT}) ?\)"
    rf"| x ?(?P<times>\d{{1,9}}))?",
    re.IGNORECASE,
)
_CLASS = re.compile(
    r"(?P<name>.+?)(?:, | \()(?:(?:level |l)?(?P<first>\d\d?)(?:st|nd|rd|th)?[ -](?:level )?)?"
    r"(?P<class>[a-z][a-z /-]*?) ?(?P<last>\d\d?)?\)?",
    re.IGNORECASE,
)
_PLAIN_FIGHTERS = {"fighter", "f", "ftr", "fightingman", "warrior", "level", "dwarf", "halfling"}


@dataclass(slots=True)
class _Block:
    """`lines` has the number of the line that gave each key."""

    number: int
    title: str
    side: str
    figures: list[Labelled] = field(default_factory=list)
    lines: dict[str, int] = field(default_factory=dict)
    description: dict[int, str] = field(default_factory=dict)
    """The title of each line of description, if it has one, by the line's number."""

    def add(self, line: Line) -> None:
        self.figures += line.figures
        self.lines = {figure.key: line.number for figure in line.figures} | self.lines

    def repeats(self, line: Line) -> bool:
        repeatable = (GEAR, SPECIAL, "")
        return any(each.key in self.lines and each.key not in repeatable for each in line.figures)


@dataclass(frozen=True, slots=True)
class Listing:
    """`unread` has the numbers of lines that belong to no stat block and name no creature."""

    rows: list[Row]
    place: Place
    settings: dict[str, Any]
    unread: list[int]


def is_listing(text: str) -> bool:
    """A text with a header row of columns is a table."""
    top = text[:20_000].split("\n")[:50]
    return not any(_HEADER_ROW.search(line) and re.search("[,;\t|]", line) for line in top)


def read_listing(text: str, name: str, *, sided: bool, side: str = "") -> Listing:
    """A heading names a side, unless a stat block follows it. In a bestiary there are no sides.

    `side` is for those above the first heading.
    """
    lines = read_lines(text, name)
    blocks = _blocks_in(lines, side)
    if len(blocks) > limits.COMBATANTS:
        raise InputError(f"{name}: too many entries; the limit is {limits.COMBATANTS:,}")
    rows: list[Row] = []
    for block in blocks:
        place = Place(name, partial(_locate, block.lines, block.number))
        if not sided and not block.figures:
            continue
        if sided and not block.side:
            raise InputError(f"{place}: this has no side; put a heading above it, such as # party")
        keys = _keys_of(block)
        if not sided:
            keys.pop("count", None)
        elif not block.figures:
            keys = {"creature": read_group(block.title)[0], "count": keys.get("count", 1)}
        rows.append((keys | {"side": block.side} if sided else keys, place))
    if not sided:
        return Listing(rows, Place(name), {}, [])
    settings, setting_lines = _settings_in(lines)
    described = {number for block in blocks if block.figures for number in block.description}
    prose = [line.number for line in lines if line.kind in ("prose", "trait")]
    place = Place(name, partial(_locate, setting_lines, 0))
    return Listing(rows, place, settings, [number for number in prose if number not in described])


def read_block(text: str, place: Place, problems: Problems) -> dict[str, Any]:
    """The keys of the one creature in `text`, which need not be named."""
    blocks = _blocks_in(read_lines(text, str(place)))
    if len(blocks) == 1 and blocks[0].figures:
        return _keys_of(blocks[0])
    problems.add(place, "expected one creature's figures, as in 'AC 5; HD 2; #AT 1; D 2-8'")
    return {}


def read_group(text: str) -> tuple[str, str | None]:
    """The name and any number in `3 ghouls`, `Gnolls (6)` or `orc x4`."""
    found = _GROUP.fullmatch(plain(text)) if len(text) <= limits.NAME_LENGTH else None
    if found is None:
        return text, None
    return found["name"], found["before"] or found["after"] or found["times"]


def _locate(lines: dict[str, int], first: int, path: KeyPath) -> str:
    if not path:
        return f"line {first}" if first else ""
    return f"line {lines.get(str(path[0]), first)}, {path[0]}"


def _settings_in(lines: list[Line]) -> tuple[dict[str, Any], dict[str, int]]:
    """Keys of the encounter, and the line of each. A heading above the first side is its name."""
    settings, numbers = {}, {}
    following = _next_entries(lines)[0] if lines else None
    if (
        following
        and lines[0].kind == following.kind == "heading"
        and _names_a_side(lines, following)
    ):
        settings["name"] = lines[0].lead[: limits.NAME_LENGTH]
    for line in lines:
        if line.kind == "setting" and (setting := SETTING.fullmatch(line.lead)):
            settings[setting[1]], numbers[setting[1]] = setting[2], line.number
    return settings, numbers


def _names_a_side(lines: list[Line], heading: Line) -> bool:
    following = _next_entries(lines)[lines.index(heading)]
    return following is None or following.kind != "figures"


def _blocks_in(lines: list[Line], side: str = "") -> list[_Block]:
    blocks: list[_Block] = []
    current = None
    for line, following in zip(lines, _next_entries(lines), strict=True):
        opens_a_block = following is not None and following.kind == "figures"
        if line.kind == "heading" and not opens_a_block:
            side, current = line.lead, None
        elif line.kind in ("heading", "name", "entry"):
            current = _Block(line.number, line.lead, side)
            current.add(line)
            blocks.append(current)
        elif line.kind == "figures":
            if current is None or current.repeats(line):
                current = _Block(line.number, "", side)
                blocks.append(current)
            current.add(line)
        elif current and line.kind in ("trait", "prose"):
            current.description[line.number] = line.lead if line.kind == "trait" else ""
    return blocks


def _next_entries(lines: list[Line]) -> list[Line | None]:
    """For each line, the next one that is more than description."""
    following: list[Line | None] = []
    latest = None
    for line in reversed(lines):
        following.append(latest)
        latest = latest if line.kind in ("prose", "trait", "setting") else line
    return following[::-1]


def _keys_of(block: _Block) -> dict[str, Any]:
    keys = as_keys(block.figures)
    name, count = read_group(block.title.rstrip("*"))
    traits = keys.pop("traits", [])
    who = _CLASS.fullmatch(name) if len(name) <= limits.NAME_LENGTH else None
    if who and (level := who["first"] or who["last"]):
        name = who["name"]
        keys.setdefault("level", level)
        if fold(who["class"]) not in _PLAIN_FIGHTERS:
            traits.append(f"what a {who['class'].lower()} can do besides fight")
    if count:
        keys["count"] = count
        name = next(iter(singulars(name)), name) if count != "1" else name
    traits += dict.fromkeys(title or "its description" for title in block.description.values())
    return keys | ({"name": name} if name else {}) | ({"traits": traits} if traits else {})
