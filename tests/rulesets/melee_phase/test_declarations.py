"""The timing of other plugins' actions."""

import pytest

import affray
import affray.testing
from affray_melee_phase import StepBegan
from support import duel

RULES = "melee-phase"
MACE = {"weapon": "mace"}


SPECIAL = """
from affray import hookimpl
from affray_melee_phase import melee_action

@hookimpl
def affray_register_rules(rules):
    @rules.action(melee_action, {})
    def special(fight, act):
        fight.note(act.actor, "Special.")
"""


def when_resolved(tmp_path, arguments):
    """The last step to begin before a halberdier's special action, against a mace's Maneuver."""
    (tmp_path / "special.py").write_text(SPECIAL.format(arguments))
    script = {
        "gm": {"first_active": 4},
        "Ansa": {"melee_action": "special"},
        "Brand": {"melee_action": "maneuver", "maneuver_to": "1,2"},
    }
    encounter = duel({"weapon": "halberd"}, MACE)
    story = affray.testing.scripted(
        f"{RULES}+./special.py", script, encounter=encounter, folder=tmp_path
    )
    step = "declaration"
    for event in story.events:
        if isinstance(event, affray.Noted):
            return step
        if isinstance(event, StepBegan | affray.Moved):
            step = getattr(event, "reach", "maneuver")
    return None


@pytest.mark.parametrize(
    ("arguments", "step"),
    [
        ("attack=True", "optimal"),
        ("attack=True, targets=lambda fight, me: fight.foes(me)", "suboptimal"),
        ("attack=True, targets=lambda fight, me: [(2, 0)]", "optimal"),
        ("attack=True, targets=lambda fight, me: [((1, 0), (3, 0))]", "suboptimal"),
        ("attack=True, targets=lambda fight, me: [(fight['brand'], (2, 0))]", "optimal"),
        ("attack=False", "maneuver"),
        ("attack=True, timing='maneuver'", "maneuver"),
        ("timing='suboptimal'", "suboptimal"),
        ("timing='declaration'", "declaration"),
    ],
)
def test_the_timing_of_a_special_action(tmp_path, arguments, step):
    assert when_resolved(tmp_path, arguments) == step


def test_an_unknown_timing_is_refused(tmp_path):
    with pytest.raises(affray.PluginError, match="'soon'; use one of declaration, optimal"):
        when_resolved(tmp_path, "timing='soon'")
