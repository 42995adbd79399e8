"""Tools for house-rule authors: scripted fights, scenario files, and checks on a plugin."""

from affray.testing.scenarios import DUEL, check_scenario, scripted

__all__ = ["DUEL", "check_scenario", "scripted"]
