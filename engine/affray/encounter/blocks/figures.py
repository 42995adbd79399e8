"""Reading one printed figure, such as `4+1` hit dice or a move of `120' (40')`.

Each reader takes tidied text, tells `remarks` what it left out or guessed, and raises ValueError
with the cause if there is no figure in it.
"""

import re
import unicodedata

from msgspec import Struct

from affray.core import limits
from affray.core.dice import Dice
from affray.core.names import quoted
from affray.core.records import Record
from affray.reading import scalars

DICE = r"\d{0,4}d\d{1,5}(?:[+-]\d{0,4}d\d{1,5})*(?: ?[+-] ?\d{1,5}(?![\dd]))?"
RANGE = r"\d{1,5} ?- ?\d{1,5}"

_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("\u2212\u2010\u2011\u2012\u2013\u2014", "-")
    | dict.fromkeys("\u2018\u2019\u2032\u00b4", "'")
    | dict.fromkeys("\u201c\u201d\u2033", '"')
    | {"\u00d7": "x", "\u00bd": " 1/2", "\u00bc": " 1/4", "\u2044": "/"}
)
_NOTHING = {"", "-", "--", "n/a", "na", "nil", "none", "?"}
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(
    rf"\d\d?[-/ ]{_MONTH}\b.*|{_MONTH}[-/ ]\d+|\d{{4}}-\d\d-\d\d.*|\d\d?[/.]\d\d?[/.]\d{{4}}.*"
)
_UNARMORED, _BEST_AC = 10, -20
_ASCENDING_BASE = 20
_FEET_PER_INCH = 10
_INTELLIGENCE_RATINGS = {
    "non": 0, "none": 0, "mindless": 0, "animal": 1, "semi": 3, "low": 6, "average": 10,
    "very": 12, "high": 14, "highly": 14, "exceptional": 16, "genius": 18, "supra": 18,
}  # fmt: skip


class Remarks(Struct):
    """What reading one combatant passed over, and what it had to guess."""

    left_out: list[str] = []
    guesses: list[str] = []

    def leave_out(self, rest: str, of: str) -> None:
        """`rest` is what remains of the figure called `of`, if anything does."""
        if any(map(str.isalnum, rest)):
            self.left_out.append(f"{of} {rest.strip(' ,;:/.*+')}")


class HitPoints(Record):
    """Either `dice` to roll, or a figure for `each` copy in turn, with a `most` if wounded."""

    dice: Dice | None = None
    each: tuple[int, ...] = ()
    most: int | None = None


class HitDice(Record):
    """Some games print hit points or an attack bonus beside the dice."""

    printed: str
    level: int
    hit_points: HitPoints
    thac0: int | None = None


def plain(text: str) -> str:
    """Text with plain quotes, dashes and single spaces, however it was typeset."""
    return " ".join(unicodedata.normalize("NFKC", text.translate(_PLAIN_MARKS)).split())


def tidy(value: object) -> str:
    """One figure in lower case, or nothing if it only says that there is none."""
    parts = value if isinstance(value, list | tuple) else [value]
    text = plain(", ".join(map(scalars.read_text, parts))).lower()
    if len(text) > limits.FIGURE_LENGTH:
        raise ValueError(f"too long; the limit is {limits.FIGURE_LENGTH} characters")
    if _DATE.fullmatch(text):
        raise ValueError(
            f"{quoted(text)} seems to be a figure that a spreadsheet made into a date; "
            "format the column as text, and type it again"
        )
    return "" if text in _NOTHING else re.sub(r"^([+-]?\d+)[.,]0{1,2}$", r"\1", text)


def within(number: int, least: int, most: int) -> int:
    if number < least:
        raise ValueError(f"{number:,} is too low; the least is {least:,}")
    if number > most:
        raise ValueError(f"{number:,} is too high; the limit is {most:,}")
    return number


def _leading_number(text: str, example: str) -> tuple[int, str]:
    found = re.match(r"([+-]?) ?(\d{1,9})(?!\d|[.,]\d|d\d)", text, re.ASCII)
    if found is None:
        raise ValueError(f"expected a figure such as {example}, not {quoted(text)}")
    return int(found[1] + found[2]), text[found.end() :]


def read_hit_dice(text: str, remarks: Remarks) -> HitDice:
    if "*" in text:
        remarks.left_out.append("special abilities (* on its hit dice)")
    text = text.replace("*", "").strip()
    if only := re.match(rf"({DICE}|{RANGE}|\d+) ?(?:hp|hit points?|points?)\b", text):
        hit_points = read_hit_points(only[1], remarks)
        remarks.leave_out(text[only.end() :], "hit dice")
        average = hit_points.dice.average if hit_points.dice else hit_points.each[0]
        return HitDice(only[0], min(int(average / 4.5), limits.HIT_DICE), hit_points)
    printed, level, dice, rest = _count_hit_dice(text, remarks)
    hit_points, thac0 = HitPoints(dice), None
    if beside := re.search(rf"\( ?({DICE}|{RANGE}|\d+) ?(?:hp|hit points?) ?\)", rest):
        hit_points, rest = read_hit_points(beside[1], remarks), rest.replace(beside[0], "")
    if bonus := re.search(r"\((\+\d{1,2})\)", rest):
        thac0, rest = read_attack_bonus(bonus[1], remarks), rest.replace(bonus[0], "")
    remarks.leave_out(rest, "hit dice")
    return HitDice(printed, level, hit_points, thac0)


def _count_hit_dice(text: str, remarks: Remarks) -> tuple[str, int, Dice, str]:
    """The dice as printed, the level that they fight as, their roll, and the rest of the text."""
    if part := re.match(r"(1 ?/ ?2|0?[.,]5|0)(?![\d/.,])|1 ?/ ?[348](?!\d)|0?[.,]25", text):
        return part[0], 0, Dice("1d4" if part[1] else "1d2"), text[part.end() :]
    if written := re.match(DICE, text):
        dice = _hit_point_dice(written[0])
        level = within(int(written[0].partition("d")[0] or 1), 0, limits.HIT_DICE)
        return written[0], level if dice.average >= 4 else 0, dice, text[written.end() :]
    count, rest = _leading_number(text, "2, 4+1 or 1/2")
    within(count, 1, limits.HIT_DICE)
    bonus = 0
    if more := re.match(r" ?(\+|-|to|or|/) ?(\d{1,3})(?![\dd]|-\d)", rest):
        rest = rest[more.end() :]
        if more[1] == "+" or (more[1] == "-" and int(more[2]) <= count):
            bonus = int(more[1] + more[2])
        else:
            remarks.guesses.append(f"its hit dice are {quoted(text)}, taken as {count}")
            rest = ""
    printed = f"{count}{bonus:+}" if bonus else str(count)
    # As in first edition, a bonus of 3 is worth a die, and any penalty costs one.
    level = count + 1 if bonus >= 3 else count - 1 if bonus < 0 else count
    return printed, min(level, limits.HIT_DICE), Dice(f"{count}d8{bonus:+}"), rest


def _hit_point_dice(text: str) -> Dice:
    dice = scalars.read_dice(text)
    within(dice.highest, 1, limits.HIT_POINTS)
    return dice


def read_hit_points(text: str, remarks: Remarks) -> HitPoints:
    text = re.sub(r" ?\b(?:each|ea|apiece)\b\.?| ?hp\b", "", text).strip()
    if rolled := re.match(f"{DICE}|{RANGE}", text):
        remarks.leave_out(text[rolled.end() :], "hit points")
        return HitPoints(_hit_point_dice(rolled[0]))
    if wounded := re.fullmatch(r"(\d{1,9}) ?(?:/|of) ?(\d{1,9})", text):
        left, most = (within(int(each), 1, limits.HIT_POINTS) for each in wounded.groups())
        if left > most:
            raise ValueError(
                f"{quoted(text)} is more than full health; write what is left first, "
                f"or for two copies write {left}, {most}"
            )
        return HitPoints(each=(left,), most=most)
    listed = re.match(r"\+?\d{1,9}(?: ?(?:[,/]|and|, and) ?\d{1,9})*(?![\d]|\.\d)", text)
    if listed is None:
        raise ValueError(f"expected hit points such as 9, 2d8 or 7/18, not {quoted(text)}")
    if re.fullmatch(r"\d{1,3},\d{3}", listed[0]):
        raise ValueError(f"{quoted(text)} could be thousands or two copies; write no separator")
    remarks.leave_out(text[listed.end() :], "hit points")
    figures = re.findall(r"\d+", listed[0])
    return HitPoints(each=tuple(within(int(each), 1, limits.HIT_POINTS) for each in figures))


def read_armor_class(text: str, remarks: Remarks, *, ascending: bool = False) -> int:
    figure, rest = _leading_number(text, "5, 5 [14] or 15")
    # The bracket is the same figure, counted the other way.
    remarks.leave_out(re.sub(r"^ ?\[\d+\]", "", rest), "armour class")
    if ascending or figure > _UNARMORED:
        figure = _ASCENDING_BASE - within(figure, 0, _ASCENDING_BASE - _BEST_AC)
    if figure > _UNARMORED:
        remarks.guesses.append(f"its armour class of {quoted(text)} is taken as unarmoured")
    return min(within(figure, _BEST_AC, _ASCENDING_BASE), _UNARMORED)


def read_thac0(text: str, remarks: Remarks) -> int:
    if text.startswith("+"):
        return read_attack_bonus(text, remarks)
    figure, rest = _leading_number(text, "15 or 13 [+6]")
    remarks.leave_out(re.sub(r"^ ?\[[+-]?\d+\]", "", rest), "THAC0")
    return within(figure, -20, 40)


def read_attack_bonus(text: str, remarks: Remarks) -> int:
    """The THAC0 that it comes to."""
    bonus, rest = _leading_number(text, "+2")
    remarks.leave_out(rest, "attack bonus")
    return _ASCENDING_BASE - within(bonus, -20, 40)


def read_move(text: str, remarks: Remarks) -> int | None:
    """Feet a round. What follows in brackets is the same speed, over a shorter time."""
    found = re.search(r"(\d{1,9}) ?(\"|''|in\b|inches|'|ft\b\.?|feet)?(?: ?\(\d+ ?'?\))?", text)
    if found is None:
        remarks.leave_out(text, "movement")
        return None
    if text[: found.start()].strip():
        remarks.guesses.append(f"its movement of {quoted(text)} is taken as being on foot")
    remarks.leave_out(text[found.end() :], "movement")
    figure, in_inches = int(found[1]), found[2] in ('"', "''", "in", "inches")
    # Games that count in inches go up in threes, and often drop the mark.
    if not found[2] and figure in range(3, 25, 3):
        remarks.guesses.append(f"its move of {figure} is taken as inches, of 10 feet each")
        in_inches = True
    return within(figure * _FEET_PER_INCH if in_inches else figure, 0, 2500)


def read_morale(text: str, remarks: Remarks) -> int | None:
    found = re.match(r"\d{1,2}(?![\d%])", text)
    if found is None or not 2 <= int(found[0]) <= 12:
        remarks.left_out.append(f"morale {text}, which is no figure for 2d6")
        return None
    remarks.leave_out(text[found.end() :], "morale")
    return int(found[0])


def read_strength(text: str, remarks: Remarks) -> tuple[int, int]:
    """The score, and the percentile that may follow an 18."""
    if exceptional := re.fullmatch(r"18 ?[/(] ?(\d\d|100)%?\)?", text):
        return 18, int(exceptional[1]) or 100
    return read_score(text, remarks), 0


def read_score(text: str, remarks: Remarks, least: int = 3) -> int:
    """A modifier in brackets says nothing that the score does not."""
    return within(scalars.read_int(re.sub(r" ?\([+-]?\d\)$", "", text)), least, 25)


def read_intelligence(text: str, remarks: Remarks) -> int:
    """Of a range of ratings, such as `low to average`, the first counts."""
    word = re.match("[a-z]*", text)
    if word and word[0] in _INTELLIGENCE_RATINGS:
        return _INTELLIGENCE_RATINGS[word[0]]
    return read_score(text, remarks, least=0)
