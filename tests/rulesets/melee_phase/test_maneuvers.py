"""Maneuvers."""

import affray
from support import duel

RULES = "melee-phase"
MACE = {"weapon": "mace"}
IDLE = {"tactic": "defensive", RULES: {"actions": 0}}


def test_a_maneuver_that_goes_nowhere_is_told(scripted):
    script = {"Ansa": {"melee_action": "maneuver", "maneuver_to": "0,0"}}
    story = scripted(RULES, script, encounter=duel(MACE, IDLE))
    assert [note.text for note in story.of(affray.Noted)] == ["Ansa stays put."]
