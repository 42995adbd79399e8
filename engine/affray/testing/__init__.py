"""Tools for house-rule authors: scripted fights, scenario files, and checks on a plugin."""

from affray.testing.checks import Report, check
from affray.testing.encounters import generate_encounter
from affray.testing.scaffold import Scaffold, new
from affray.testing.scenarios import DUEL, check_scenario, scripted

__all__ = [
    "DUEL",
    "Report",
    "Scaffold",
    "check",
    "check_scenario",
    "generate_encounter",
    "new",
    "scripted",
]
