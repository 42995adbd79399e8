"""From `affray new` to a passing test, and what mypy does for an author."""

import os
import statistics
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from support import ROOT, RULESETS

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_new_rule_passes_its_own_test_and_check(cli, ruleset):
    assert "pytest test_my_rule.py" in cli("new", "My Rule", "--for", ruleset).out
    subprocess.run([sys.executable, "-m", "pytest", "-q", "test_my_rule.py"], check=True)
    assert cli("check", f"{ruleset}+./my_rule.py", "--fights", 10).status == 0


def test_a_new_package_names_its_module_as_an_entry_point(cli):
    cli("new", "shield-wall", "--package")
    project = tomllib.loads(Path("shield-wall/pyproject.toml").read_text())["project"]
    assert project["entry-points"] == {"affray.house_rules": {"shield-wall": "affray_shield_wall"}}
    assert Path("shield-wall/affray_shield_wall.py").is_file()


@pytest.mark.parametrize(
    ("name", "message"),
    [("mine", "already exists"), ("random", "is taken"), ("../up", "cannot name a house rule")],
)
def test_new_overwrites_and_shadows_nothing(cli, write, name, message):
    write("test_mine.py", "# mine")
    assert message in cli("new", name).err
    assert [path.name for path in Path().iterdir()] == ["test_mine.py"]


PATCHES = """
    from affray import Fight, Proceed, Rules, Term, plus
    from affray_d3 import Attack, Hit, attack_bonus, deal_damage, roll_attack

    def register(rules: Rules) -> None:
        @rules.wrap(deal_damage)
        def right(fight: Fight, hit: Hit, proceed: Proceed[Hit, None]) -> None: ...

        @rules.wrap(deal_damage)  # wrong
        def no_proceed(fight: Fight, hit: Hit) -> None: ...

        @rules.replace(roll_attack)  # wrong
        def wrong_result(fight: Fight, attack: Attack) -> str:
            return "twenty"

        @rules.modifier(attack_bonus)  # wrong
        def wrong_subject(fight: Fight, hit: Hit) -> Term:
            hit.target.hp = 0  # wrong
            return plus(1, "luck")
"""


def test_mypy_catches_a_patch_with_the_wrong_signature(write):
    lines = Path(write("patches.py", PATCHES)).read_text().splitlines()
    environment = os.environ | {
        "MYPYPATH": os.pathsep.join([str(ROOT / "engine"), str(ROOT / "rulesets")])
    }
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", "patches.py"]
    said = subprocess.run(command, env=environment, capture_output=True, text=True).stdout
    flagged = {int(line.split(":")[1]) for line in said.splitlines() if ": error:" in line}
    assert flagged == {number for number, line in enumerate(lines, 1) if "# wrong" in line}


def test_the_thirteen_house_rules_are_short():
    files = [
        path
        for path in (ROOT / "plugins" / "affray_house").glob("[a-z]*")
        if path.suffix in (".py", ".toml")
    ]
    assert len(files) == 13
    assert statistics.median(len(path.read_text().splitlines()) for path in files) < 30
