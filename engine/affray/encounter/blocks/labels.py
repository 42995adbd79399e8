"""Finding the labelled figures in a line, as in `AC 5; HD 2; hp 9; #AT 1; D 2-8`."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from affray.core.names import fold

GEAR, SPECIAL, BESIDE_THE_FIGHT = "gear", "special", ""

_LABELS: Mapping[str, tuple[str, ...]] = {
    "ac": ("armor class", "armour class", "ac"),
    "aac": ("ascending ac", "aac"),
    "hd": ("hit dice", "hit die", "hd"),
    "level": ("level", "lvl"),
    "hp": ("hit points", "hp", "hits"),
    "thac0": ("thac0", "thaco"),
    "attack_bonus": ("attack bonus", "to hit", "to-hit", "ab", "bab"),
    "attacks": (
        "no. of attacks", "number of attacks", "no. attacks", "# of attacks", "# attacks",
        "melee attacks", "attacks", "attack", "#attacks",
        "#att", "#atk", "#at", "# at", "att", "atk", "atks",
    ),
    "damage": ("damage/attack", "damage per attack", "damage", "dmg", "dam", "dg", "d"),
    "move": ("movement rate", "movement", "move", "speed", "mv"),
    "morale": ("morale", "ml", "mr"),
    "size": ("size", "sz"),
    "strength": ("strength", "str"),
    "dexterity": ("dexterity", "dex"),
    "intelligence": ("intelligence", "int"),
    GEAR: ("weapons", "weapon", "armor", "armour", "equipment", "gear"),
    SPECIAL: (
        "special attacks", "special attack", "special defenses", "special defences",
        "special abilities", "special", "traits", "sa", "sd", "spells", "magic resistance",
        "psionic ability", "missile attacks", "ranged attacks",
    ),
    BESIDE_THE_FIGHT: (
        "saving throws", "saving throw", "save as", "saves", "save", "sv", "alignment", "al",
        "challenge level/xp", "level/xp value", "level/xp", "level/x.p. value", "cl/xp", "hde/xp",
        "xp value", "xp", "experience", "number appearing", "no. appearing", "no. encountered",
        "no. enc", "na", "treasure type", "treasure", "tt", "hoard class", "frequency",
        "% in lair", "lair probability", "attack/defense modes", "wisdom", "wis", "constitution",
        "con", "charisma", "cha", "chr", "climate/terrain", "organization", "activity cycle",
        "diet", "senses", "lair chance", "loot", "encountered",
    ),
}  # fmt: skip
_KEYS = {label: key for key, labels in _LABELS.items() for label in labels}
_LABEL = re.compile(
    r"(?P<bracket>[][()])|(?<![\w#/])(?P<label>"
    + "|".join(map(re.escape, sorted(_KEYS, key=len, reverse=True)))
    + r")(?![^\W\d]|/)\.?(?P<colon> ?[:=])? ?",
    re.IGNORECASE,
)
_FIGURE_FOLLOWS = re.compile(r"[+-]?\d|d\d")
# `Al: AC 5` and `Mr Pike, Fighter 2: STR 9` give no alignment and no morale.
_NAME_LIKE_A_LABEL = re.compile(r"[A-Z][a-z]{1,2}\b[^:;]*: ?(?:A?AC|HD|HP|hp|STR|THAC0)\b")
_NOTHING_SPECIAL = {"", "nil", "none", "standard", "na", "no"}
_SIZE = re.compile(r"(?:tiny|small|medium|large|huge|gargantuan|[tsmlhg])\b|man", re.IGNORECASE)


class Labelled(NamedTuple):
    """`key` is a combatant's key, or one of GEAR, SPECIAL and BESIDE_THE_FIGHT."""

    key: str
    label: str
    value: str


def split_line(line: str) -> tuple[str, list[Labelled]]:
    """The words before the first label, and each label with its value."""
    marks = list(_labels_in(line))
    figures = []
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        value = line[mark.end() : following.start() if following else None]
        key = _KEYS[mark["label"].casefold()]
        # Whatever follows a semicolon with no label of its own is a list of gear.
        value, _, gear = (value, "", "") if key == SPECIAL else _up_to_semicolon(value)
        figures.append(Labelled(key, mark["label"], value.strip(" ,;|.")))
        if gear.strip(" ,;|."):
            figures.append(Labelled(GEAR, "", gear.strip(" ,;|.")))
    return line[: marks[0].start() if marks else None].strip(), figures


def _up_to_semicolon(value: str) -> tuple[str, str, str]:
    """A semicolon inside brackets, or before another attack and its dice, ends nothing."""
    for found in re.finditer(r"\([^()]*\)|;(?![^;]*\(\d)", value):
        if found[0] == ";":
            return value[: found.start()], ";", value[found.end() :]
    return value, "", ""


def _labels_in(line: str) -> Iterator[re.Match[str]]:
    depth, previous = 0, None
    for found in _LABEL.finditer(line):
        if found["bracket"]:
            depth = max(0, depth + (1 if found["bracket"] in "([" else -1))
        elif not depth and _is_a_label(found, line, previous):
            previous = found
            yield found


def _is_a_label(found: re.Match[str], line: str, previous: re.Match[str] | None) -> bool:
    """Most labels are also ordinary words, as in `1d6 or weapon` and `6 hp`."""
    label, before = found["label"], line[max(0, found.start() - 3) : found.start()].rstrip()
    starts_an_item = not before or before[-1] in ";,|:"
    has_a_figure = bool(_FIGURE_FOLLOWS.match(line, found.end()))
    if label.casefold() == "d":
        # `D12` among saving throws is Death, and `d6` is a die.
        in_saves = previous and previous["label"].casefold().startswith(("sv", "sav"))
        stands_apart = found.end() > found.start() + 1
        return label == "D" and stands_apart and not (in_saves and before[-1:] != ";")
    if not found.start() and not has_a_figure and _NAME_LIKE_A_LABEL.match(line):
        return False
    if found["colon"]:
        return True
    if label.casefold() in ("hp", "hit points") and before[-1:].isdigit() and not has_a_figure:
        return False  # It is the unit of the last figure, as in `HD 1d4 HP`.
    if label.islower():
        is_short = len(label) <= 3 or label == "thac0"
        return has_a_figure and (starts_an_item or is_short)
    if previous and previous.end() == found.start():
        return False  # It is the start of the last label's value, as in `Attacks Weapon (1d6)`.
    return starts_an_item or has_a_figure or label.isupper()


def as_keys(figures: list[Labelled]) -> dict[str, Any]:
    """A combatant's keys. A figure that is given again is among its traits, as left out."""
    keys: dict[str, Any] = {}
    for key, label, value in figures:
        if label.casefold() == "mr" and not value.isdecimal():
            key = SPECIAL  # It stands for magic resistance as often as for morale.
        if key == GEAR:
            keys["gear"] = ", ".join(filter(None, [keys.get("gear"), value]))
        elif key == SPECIAL and fold(value) not in _NOTHING_SPECIAL:
            is_vague = fold(value) in ("seebelow", "yes") or not label.lower().startswith("s")
            says_what = label.casefold() == "spells" or (is_vague and label.casefold() != "traits")
            found = [f"{label.lower()} {value}"] if says_what else re.split(r"[,;] ", value)
            keys.setdefault("traits", []).extend(found)
        elif key in keys:
            keys.setdefault("traits", []).append(f"a second {label} of {value}")
        elif key == "size":
            if size := _SIZE.match(value):
                keys[key] = "medium" if size[0].lower() == "man" else size[0]
        elif key not in (SPECIAL, BESIDE_THE_FIGHT) and value:
            keys[key] = value
    return keys
