"""Taking the field."""

import pytest

import affray
from affray_melee_phase import Missed
from support import duel

RULES = "melee-phase"
MACE = {"weapon": "mace"}


def test_a_third_side_is_refused():
    encounter = duel()
    encounter["combatants"].append({"name": "Cass", "side": "green"})
    with pytest.raises(affray.CannotStageError, match=r"two sides.*has 3: red, blue, green"):
        affray.run(encounter, RULES)


def test_a_given_facing_holds_until_its_owner_declares(scripted):
    encounter = duel(MACE, {"surprised": True, RULES: {"facing": "east"}})
    (miss,) = scripted(RULES, {"Ansa": {"attack": [1, 1]}}, encounter=encounter).of(Missed)
    assert miss.bonus.total == 2 + 1 + 3
