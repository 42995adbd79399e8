"""Reading a block's attacks and damage as one melee routine."""

import re

from affray.core import limits
from affray.core.dice import Dice
from affray.core.names import quoted, singulars
from affray.core.records import Record
from affray.core.stat_block import Strike
from affray.encounter.blocks.figures import DICE, RANGE, Remarks, within
from affray.encounter.blocks.routine import Routine
from affray.encounter.catalogue import Catalogue, Item, is_missile
from affray.reading.scalars import read_dice

_NOT_MELEE = re.compile(
    r"\b(?:breath|breathe|spit|spittle|spray|squirt|gaze|ray|rays|spells?|magic|webs?|rocks?"
    r"|boulders?|thrown?|hurled|missiles?|arrows?|spikes|cloud|song|wail|roar|shriek|hug|swallow"
    r"|special|see|lightning|charm)\b"
)
_FILLER = re.compile(
    r"\b(?:by|or|as|per(?! weapon) \w+|per|each|type|usually|points?|hp|of|damage|dmg|x"
    r"|piercing|slashing|blunt|bludgeoning)\b"
)
_UNNAMED = ("", "attack", "weapon", "melee", "melee weapon", "weapon attack")
_NUMBER_WORDS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "six": 6, "eight": 8}
_USUAL_WEAPON_DAMAGE = Dice("1d6")


class _Part(Record):
    """One item of either list, such as `2 claws (1d4)` or `1d4 claw + poison`."""

    text: str
    count: int = 1
    name: str = ""
    dice: Dice | None = None
    by_weapon: bool = False
    effect: str = ""


def read_routine(
    attacks: str, damage: str, held: Item | None, weapons: Catalogue, remarks: Remarks
) -> Routine:
    """Of several ways to attack, the first that does damage in melee is played."""
    rate, attacks = _read_rate(attacks, held, damage, remarks)
    damages = [[_read_damage(part) for part in way] for way in _ways(damage)]
    ways = [[_read_attack(part, remarks) for part in way] for way in _ways(attacks)]
    if not ways and not damages:
        return Routine(rate=rate)
    # Damage given alone says how many blows there are.
    ways = ways or [[_Part("", sum(part.count for part in way))] for way in damages]
    routine = None
    for index, way in enumerate(ways):
        own_remarks = Remarks()
        parts = _with_damage(way, damages, index, own_remarks)
        found = None if routine else _melee_in(parts, held, weapons, own_remarks)
        if found and found.strikes:
            routine = found
            remarks.left_out += own_remarks.left_out
            remarks.guesses += own_remarks.guesses
        elif not all(part.by_weapon and not part.dice for part in parts):
            remarks.leave_out(", ".join(part.text for part in parts), "attack")
    if routine is None:
        printed = " and ".join(map(quoted, filter(None, (attacks, damage))))
        raise ValueError(f"no melee attack with damage in {printed}; write one like bite (1d6)")
    for way in damages[len(ways) :]:
        if not all(part.by_weapon or _named_in(part, ways) for part in way):
            remarks.leave_out("/".join(part.text for part in way), "damage")
    within(len(routine.strikes), 1, limits.STRIKES)
    return routine.replace(rate=rate)


def _read_rate(attacks: str, held: Item | None, damage: str, remarks: Remarks) -> tuple[float, str]:
    """How many routines a round, and what remains to be read as the routine itself."""
    if spelt_out := re.fullmatch(r"\d+(?: or \d+)? ?\((\D*\d+ ?[a-z].*|[a-z].*)\)", attacks):
        # `3 (2 claws, 1 bite)` only says its total first, but `2 (claws)` needs the number.
        listed = spelt_out[1]
        is_one_name = re.fullmatch("[a-z]+", listed)
        return 1, f"{attacks.split()[0].partition('(')[0]} {listed}" if is_one_name else listed
    if fraction := re.fullmatch(r"(\d{1,2})/([12])", attacks):
        if len(_split(damage, "/")) <= 1:
            rate = within(int(fraction[1]), 1, limits.ROUTINES) / int(fraction[2])
            if rate < 1:
                remarks.guesses.append("one attack in two rounds is played as one a round")
            return max(rate, 1), ""
    elif attacks.isdecimal() and held and len(_split(damage, "[,/;]")) <= 1:
        return within(int(attacks), 1, limits.ROUTINES), ""
    return 1, attacks


def _ways(text: str) -> list[list[str]]:
    """The alternatives, each as a list of its items."""
    # A plus joins two items when a count and a name follow it, as in `2 claws + 1 bite`.
    between = r"[,/;&]|\band\b|\+(?= ?\d+ (?:x )?[a-z])"
    ways = [way.strip(" ,;") for way in _split(text, r"\bor\b")]
    return [items for way in ways if (items := _split(re.sub(r"^\[|\]$", "", way), between))]


def _split(text: str, separator: str) -> list[str]:
    """Split wherever the separator stands outside brackets."""
    parts, depth, start = [], 0, 0
    for found in re.finditer(rf"[][()]|(?P<separator>{separator})", text):
        if found["separator"] is None:
            depth = max(0, depth + (1 if found[0] in "([" else -1))
        elif not depth:
            parts.append(text[start : found.start()])
            start = found.end()
    return [part.strip() for part in [*parts, text[start:]] if part.strip()]


def _read_attack(text: str, remarks: Remarks) -> _Part:
    count, rest = 1, text
    counted = re.match(r"(\d{1,4})( ?(?:-|to) ?\d{1,4})?(?: ?x ?| |$)", text)
    if counted:
        count, rest = within(int(counted[1]), 0, 1000), text[counted.end() :]
        if counted[2]:
            remarks.guesses.append(f"{quoted(text)} is taken as {count}")
    elif (word := text.partition(" "))[0] in _NUMBER_WORDS:
        count, rest = _NUMBER_WORDS[word[0]], word[2]
    name, bracket, inside = rest.partition("(")
    if bracket and not re.search(r"[\d+]", name):
        inside, _, after = inside.rpartition(")") if ")" in inside else (inside, "", "")
        first, *others = _split(inside, r"\bor\b") or [""]
        dealt = _read_damage(first)
        unread = [dealt.name, dealt.effect, *(each for each in others if "weapon" not in each)]
        effect = " ".join(filter(None, [*unread, after.strip(" +")]))
        by_weapon = "weapon" in inside
        return _Part(text, count * dealt.count, name.strip(), dealt.dice, by_weapon, effect)
    dealt = _read_damage(rest)
    return dealt.replace(text=text, count=count * dealt.count)


def _read_damage(text: str) -> _Part:
    count, rest = 1, text
    if times := re.search(r"^(\d{1,2}) ?x ?(?=\d*d\d)|\(?(?<![a-z])x ?(\d{1,2})\)?$", text):
        count, rest = int(times[1] or times[2]), text.replace(times[0], "", 1)
    dice = None
    found = re.search(rf"(?<![a-z\d])(?:{DICE}|{RANGE}(?:\+\d{{1,3}})?)|^\d{{1,5}}(?![\d%'])", rest)
    if found:
        dice, rest = _read_roll(found[0]), f"{rest[: found.start()]} {rest[found.end() :]}"
    words, *effects = re.split(r"\+|\bplus\b|\bwith\b", re.sub(r"[()*]", " ", rest))
    name = " ".join(_FILLER.sub(" ", words).split())
    effect = " + ".join(" ".join(each.split()) for each in effects if each.strip())
    if effect.isdecimal():
        effect = f"+{effect} to its weapon's damage"
    return _Part(text, count, name, dice, name == "weapon", effect)


def _read_roll(text: str) -> Dice:
    """Dice, or a range with a bonus such as `1-6+1`."""
    span, plus, bonus = text.partition("+")
    return read_dice(f"{read_dice(span)}+{bonus}" if plus and "d" not in text else text)


def _singular(name: str) -> str:
    return next(iter(singulars(name)), name)


def _named_in(damage: _Part, ways: list[list[_Part]]) -> bool:
    return any(_singular(part.name) == _singular(damage.name) for way in ways for part in way)


def _with_damage(
    way: list[_Part], damages: list[list[_Part]], index: int, remarks: Remarks
) -> list[_Part]:
    """Give each attack its damage: by name if the damage is named, or else by position."""
    if not damages:
        return way
    by_name = {_singular(each.name): each for row in damages[::-1] for each in row if each.name}
    by_name.pop("weapon", None)
    if any(_singular(part.name) in by_name for part in way):
        return [_dealing(part, by_name.get(_singular(part.name))) for part in way]
    by_weapon = any(each.by_weapon for row in damages for each in row)
    row = damages[min(index, len(damages) - 1)]
    dealt = [each.replace(by_weapon=by_weapon) for each in row for _ in range(each.count)]
    if len(dealt) == len(way):
        return list(map(_dealing, way, dealt))
    blows = [part.replace(count=1) for part in way for _ in range(part.count)]
    if 1 < len(dealt) < len(blows):
        remarks.guesses.append(f"it has more attacks than damages, so {dealt[-1].text} is repeated")
    remarks.leave_out("/".join(each.text for each in dealt[len(blows) :]), "damage")
    dealt += dealt[-1:] * (len(blows) - len(dealt))
    return list(map(_dealing, blows, dealt))


def _dealing(attack: _Part, damage: _Part | None) -> _Part:
    if damage is None:
        return attack
    # Words beside the dice name an attack that has no name. Otherwise they say what else it does.
    is_name = not attack.name or _singular(damage.name) in (_singular(attack.name), "weapon")
    effect = damage.effect.removesuffix(f" {_singular(attack.name)}")
    effects = [attack.effect, "" if is_name else damage.name, effect]
    return _Part(
        f"{attack.text} ({damage.text})" if attack.name else damage.text,
        attack.count,
        attack.name or damage.name,
        damage.dice,
        damage.by_weapon,
        " + ".join(dict.fromkeys(filter(None, effects))),
    )


def _melee_in(
    parts: list[_Part], held: Item | None, weapons: Catalogue, remarks: Remarks
) -> Routine:
    strikes: list[Strike] = []
    named_weapon, effects = None, []
    for part in parts:
        name = _singular(part.name) if part.count > 1 or part.text[:1].isdigit() else part.name
        item = None if name in _UNNAMED else weapons.find(name)
        item = None if item and item.name == "unarmed" else item
        strike = None
        if not _NOT_MELEE.search(part.name) and not (item and item != held and is_missile(item)):
            named_weapon = named_weapon or item
            strike = _strike(part, name, held or named_weapon, item, remarks)
        if strike is None:
            remarks.leave_out(part.text, "attack")
        else:
            strikes += [strike.replace(effect=part.effect)] * part.count
            effects += [part.effect] if part.effect else []
    return Routine(tuple(strikes), 1, named_weapon, tuple(dict.fromkeys(effects)))


def _strike(
    part: _Part, name: str, held: Item | None, named: Item | None, remarks: Remarks
) -> Strike | None:
    """None if it deals no damage."""
    if part.dice and part.dice.highest < 1:
        return None
    if held and (named or name in _UNNAMED):
        return Strike(held.name, "held", None if part.by_weapon and not named else part.dice)
    if name not in _UNNAMED:
        return Strike(name[: limits.NAME_LENGTH], "natural", part.dice) if part.dice else None
    if part.dice is None and name == "weapon":
        remarks.guesses.append(f"its weapon is not named, and is taken as {_USUAL_WEAPON_DAMAGE}")
        return Strike(name, "unnamed", _USUAL_WEAPON_DAMAGE)
    return Strike(name or "attack", "unnamed", part.dice) if part.dice else None
