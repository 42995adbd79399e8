"""What Affray writes for a spreadsheet or a shell means the same there."""

import csv
import io
import sys

import pytest

from affray import compare, to_csv
from affray.core.shell import command_line


@pytest.mark.parametrize(
    ("sides", "written"),
    [
        (["1-6", "1/2", "March 3", "007"], ["'1-6", "'1/2", "'March 3", "'007"]),
        (["3:1", "1e3", "=1+1", "2 Dec"], ["'3:1", "'1e3", "'=1+1", "'2 Dec"]),
        (["1d6", "12", "2 marines", "1.5"], ["1d6", "12", "2 marines", "1.5"]),
    ],
)
def test_text_stays_text_in_a_spreadsheet(sides, written):
    encounter = {"combatants": [{"name": "Orc", "side": side} for side in sides]}
    table = to_csv(compare(encounter, ["d3"], fights=2, seed=1, workers=1))
    assert [row["side"] for row in csv.DictReader(io.StringIO(table))] == written


@pytest.mark.parametrize(
    ("platform", "word", "printed"),
    [
        ("linux", "2 ogres vs 6 orcs", "'2 ogres vs 6 orcs'"),
        ("win32", "2 ogres vs 6 orcs", '"2 ogres vs 6 orcs"'),
        ("win32", "d3+crits(side=party)", '"d3+crits(side=party)"'),
        ("win32", r"C:\fights\ford.toml", r"C:\fights\ford.toml"),
        ("win32", "D&D's.toml", '"D&D\'s.toml"'),
        ("win32", "my rules\\", r'"my rules\\"'),
        ("win32", 'say "no"', '"say ""no"""'),
        ("win32", "", '""'),
    ],
)
def test_a_command_is_quoted_for_the_systems_shell(monkeypatch, platform, word, printed):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        line = command_line(["affray", "run", word])
    assert line == f"affray run {printed}"
