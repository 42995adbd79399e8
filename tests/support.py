"""What many tests share."""

import math
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
FIXTURES = ROOT / "fixtures"
RULESETS = ["d3", "melee-phase", "versus", "bx"]
ANYWHERE = ["potions", "hit-locations", "traits"]
HOUSE_RULES = {
    "d3": [
        "crits",
        "exploding-damage",
        "splintered-shields",
        "individual-initiative",
        "morale",
        *ANYWHERE,
    ],
    "melee-phase": [
        "pushback",
        "cleave",
        "crits",
        "exploding-damage",
        "splintered-shields",
        "morale",
        *ANYWHERE,
    ],
    "versus": ["errata", "jokers", "high-card", "crits", "morale", *ANYWHERE],
    "bx": ["crits", "exploding-damage", "splintered-shields", "morale", *ANYWHERE],
}
WITH_ALL_HOUSE_RULES = ["+".join([name, *rules]) for name, rules in HOUSE_RULES.items()]
SKIRMISH_FILE = ROOT / "tests" / "skirmish.py"
SKIRMISH = f'"{SKIRMISH_FILE}"'


def duel(red=None, blue=None, **keys):
    """An encounter of Ansa against Brand, with any fields changed."""
    return {
        "combatants": [
            {"name": "Ansa", "side": "red"} | (red or {}),
            {"name": "Brand", "side": "blue"} | (blue or {}),
        ]
    } | keys


def sampling_error(share, fights, deviations=3.5):
    """Wide enough that a correct rule set fails about one seeded check in two thousand."""
    return deviations * math.sqrt(share * (1 - share) / fights)


def command(*arguments):
    return [sys.executable, "-m", "affray", *map(str, arguments)]


def in_a_process(*arguments, env=None, **options):
    """Run the real command, apart from this process."""
    environment = os.environ | (env or {})
    return subprocess.run(command(*arguments), env=environment, capture_output=True, **options)
