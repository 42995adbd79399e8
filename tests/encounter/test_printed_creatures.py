"""Random creatures, printed in each style that we accept, read back as themselves."""

import random
import re
from typing import NamedTuple

import pytest

from affray import InputError
from affray.encounter.bestiary import Bestiary
from affray.encounter.blocks.listings import read_listing
from affray.encounter.entries import EntryReader
from affray.reading.places import Problems

PARTS = {"claw": "claws", "bite": "bites", "hoof": "hooves", "tail": "tails", "horn": "horns"}
WEAPONS = ["long sword", "short sword", "battle axe", "mace", "two-handed sword"]
CLASSES = {"Fighter": "F", "Cleric": "C", "Magic-User": "MU", "Thief": "T"}


class Attack(NamedTuple):
    count: int
    name: str
    dice: str
    span: str

    @property
    def counted(self):
        return f"{self.count} {PARTS[self.name] if self.count > 1 else self.name}"


class Figures(NamedTuple):
    """What a creature comes to, whether made up here or read by Affray."""

    level: int
    hp: int
    ac: int
    blows: list
    weapon: str = "unarmed"
    armor: str = "none"
    classes: tuple = ()
    magic: tuple = ()


def an_attack(chance, name):
    count, sides, bonus = chance.randint(1, 2), chance.choice([4, 6, 8]), chance.choice([0, 0, 1])
    dice = f"{count}d{sides}" + (f"+{bonus}" if bonus else "")
    span = dice if bonus else f"{count}-{count * sides}"
    return Attack(chance.randint(1, 3), name, dice, span)


def monsters(chance):
    """One monster's figures, and its text in each style."""
    level, plus, ac = chance.randint(1, 12), chance.choice([0, 1, 2]), chance.randint(-3, 9)
    hd, hp = f"{level}+{plus}" if plus else level, chance.randint(2 * level, 8 * level)
    attacks = [an_attack(chance, name) for name in chance.sample(list(PARTS), chance.randint(1, 3))]
    blows = [each for each in attacks for _ in range(each.count)]
    spans, dice = "/".join(each.span for each in blows), "/".join(each.dice for each in blows)
    counted = ", ".join(each.counted for each in attacks)
    bracketed = ", ".join(f"{each.counted} ({each.dice})" for each in attacks)
    crossed = ", ".join(f"{each.count} \u00d7 {each.name} ({each.dice})" for each in attacks)
    named = ", ".join(f"{each.dice} {each.name}" for each in reversed(attacks))
    return Figures(level, hp, ac, [each.dice for each in blows]), [
        f'Grue: AC {ac}; MV 9"; HD {hd}; hp {hp}; #AT {len(blows)}; D {spans}; ML 8',
        f"Grue (AC {ac}, HD {hd}, hp {hp}, Att {bracketed}, ML 8)",
        f"## Grue\n- **Armour Class** {ac} [{19 - ac}]\n- **Hit Dice** {hd}* ({hp}hp)\n"
        f"- **Attacks** [{crossed}] or breath",
        f"Grue\nArmor Class: {20 - ac}\nHit Dice: {hd} (hp {hp})\nNo. of Attacks: {counted}\n"
        f"Damage: {named}",
        f"## Grue\n| Armor Class | {ac} |\n| Hit Dice | {hd} ({hp}) |\n"
        f"| Attacks | {len(blows)} ({counted}) |\n| Damage | {dice} |",
    ]


def characters(chance):
    level, hp, ac = chance.randint(1, 12), chance.randint(1, 60), chance.randint(-1, 9)
    weapon, career = chance.choice(WEAPONS), chance.choice(list(CLASSES))
    plus = chance.randint(0, 2)
    arm, magic = (f"{weapon} +{plus}", ((weapon, plus),)) if plus else (weapon, ())
    return Figures(level, hp, ac, [], weapon, "chain mail", (career.lower(),), magic), [
        f"Grue, {career} {level}: STR 12; hp {hp}; AC {ac} (chain, shield); {arm}",
        f"Grue: {career} {level}, AC {ac}, hp {hp}, {arm}, chain mail",
        f"Grue: {CLASSES[career]}{level}; AC {ac}; hp {hp}; chain mail and {arm}",
        f"Grue, level {level} {career.lower()}: hp {hp}; AC {ac}; {arm}; chain mail",
    ]


def read(text):
    """The figures and the remarks of the one creature in a text."""
    (row,), problems = read_listing(text, "text", sided=False).rows, Problems()
    entry = EntryReader({}, problems, Bestiary()).read(*row, default_side="any")
    problems.raise_any()
    profile, block = entry.profile, entry.profile.block
    blows = [str(each.damage) for each in block.strikes] * int(block.routines)
    hp = entry.hit_points and next(iter(entry.hit_points.each), None)
    figures = Figures(
        block.level, hp, block.ac, blows, profile.weapon, profile.armor, block.classes, block.magic
    )
    return figures, " ".join([entry.name, *entry.left_out, *entry.guesses])


@pytest.mark.parametrize("creatures", [monsters, characters])
def test_a_printed_creature_reads_back(creatures):
    chance = random.Random(1)
    for _ in range(150):
        figures, texts = creatures(chance)
        for text in texts:
            assert read(text)[0] == figures, text


@pytest.mark.parametrize("creatures", [monsters, characters])
def test_an_unknown_word_is_remarked_on_or_refused_and_never_changes_a_figure(creatures):
    chance, read_anyway = random.Random(2), 0
    for _ in range(12):
        figures, texts = creatures(chance)
        for text in texts:
            for gap in re.finditer(r" |$", text, re.MULTILINE):
                changed = f"{text[: gap.start()]} xyzzy{text[gap.start() :]}"
                try:
                    found, remarks = read(changed)
                except InputError:
                    continue
                read_anyway += 1
                assert found == figures, changed
                assert remarks != read(text)[1], changed
    assert read_anyway > 400
