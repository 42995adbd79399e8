"""Single values as people type them. Each reader raises ValueError with the cause."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from affray.core.errors import InputError
from affray.core.model.dice import DATE, Dice
from affray.core.names import fold, match, quoted, suggest

_YES = {"yes", "y", "x", "true", "t", "on", "1", "1.0", "\u2713", "\u2714"}
_NO = {"no", "n", "false", "f", "off", "0", "0.0", "-", "none", ""}
_NUMBER = re.compile(r"([+-]?) ?(\d{1,18})(?:[.,](\d{0,18}))?", re.ASCII)
_SCIENTIFIC = re.compile(r"[+-]?\d(\.\d+)?e[+-]\d\d", re.ASCII)
_LARGEST = 10**15
_PERCENTILE = {"00": 100, "000": 1000}


def read_text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise ValueError(f"expected text, not {describe(value)}")
    text = unicodedata.normalize("NFC", str(value))
    if not text.isascii() and re.search("[\ud800-\udfff]", text):
        raise ValueError(f"{quoted(text)} holds half of a Unicode character")
    return text.strip().strip("\u200b\ufeff")


def read_bool(value: object) -> bool:
    word = str(value).strip().lower()
    if word not in _YES and word not in _NO:
        raise ValueError(f"expected yes or no, not {describe(value)}")
    return word in _YES


def read_number(value: object, units: Iterable[str] = ()) -> int | float:
    if isinstance(value, str):
        text = unicodedata.normalize("NFKC", value).replace("\u2212", "-").strip().lower()
        text = next((text.removesuffix(unit) for unit in units if text.endswith(unit)), text)
        if number := _NUMBER.fullmatch(text.strip()):
            sign, whole, fraction = number[1], number[2], number[3] or ""
            if len(fraction) == 3 and len(whole) <= 3 and int(whole):
                raise ValueError(
                    f"{quoted(value)} could be thousands or a decimal; write it with no separator"
                )
            value = float(f"{sign}{whole}.{fraction}") if fraction.strip("0") else int(sign + whole)
        elif _SCIENTIFIC.fullmatch(text):
            value = float(text)
    if isinstance(value, bool) or not isinstance(value, int | float) or value != value:
        raise ValueError(f"expected a number, not {describe(value)}")
    if abs(value) >= _LARGEST:
        raise ValueError("expected a number of at most 15 digits")
    return value


def read_int(value: object, units: Iterable[str] = ()) -> int:
    number = read_number(value, units)
    if number != int(number):
        raise ValueError(f"expected a whole number, not {number}")
    return int(number)


def read_dice(value: object) -> Dice:
    try:
        return value if isinstance(value, Dice) else Dice(read_text(value))
    except InputError as error:
        raise ValueError(str(error)) from None


def read_range(value: object) -> range:
    """The rolls that a row of a table covers: `7-14`, just `20`, or `96-00`."""
    text = read_text(value)
    if ends := re.fullmatch(
        r"(\d{1,4})(?:\.0)?(?:\s*(?:[-\u2013\u2212]|to)\s*(\d{1,4}))?", text, re.ASCII
    ):
        low, high = (_PERCENTILE.get(end) or int(end) for end in (ends[1], ends[2] or ends[1]))
        if 1 <= low <= high:
            return range(low, high + 1)
    if DATE.fullmatch(text.lower()):
        raise ValueError(
            f"{quoted(text)} seems to be a range that a spreadsheet made into a date; "
            "write it like 1 to 6"
        )
    raise ValueError(f"expected a number from 1 up, or a range such as 1-6, not {quoted(text)}")


def read_choice(value: object, choices: Iterable[object], spellings: Mapping[str, str]) -> object:
    """One of `choices`, which `spellings` may know by other names."""
    by_name = {str(choice): choice for choice in choices}
    typed = ("on" if value else "off") if isinstance(value, bool) else read_text(value)
    if any(map(str.isalpha, typed)):
        name = match(typed, by_name) or spellings.get(fold(typed))
    else:
        # In `+1/2` and `-1` the punctuation is the meaning.
        bare = typed.replace(" ", "").removeprefix("+").removesuffix(".0")
        name = next((each for each in by_name if each.removeprefix("+") == bare), None)
    if name is None:
        raise ValueError(f"{quoted(typed)} is not known; {suggest(typed, by_name)}")
    return by_name[name]


def describe(value: object) -> str:
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, list | tuple):
        return "a list"
    return quoted(value if isinstance(value, str | int | float) else str(value))
