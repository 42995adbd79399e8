"""Which correction is named where an older log parts from the rules."""

import pytest

from affray import Declared, Moved, Rolled
from affray_melee_phase import AttackWaited, Dazed, GroupPicked, Wounded, revisions
from affray_melee_phase.events.attacks import Exposed

CORRECTIONS = {
    "groups": revisions.engaged_however_they_face,
    "walk": revisions.moving_inside_a_zone,
    "defense": revisions.vigor_alone,
    "close quarters": revisions.nothing_outside_the_hex,
    "hex side": revisions.between_two_occupied_hexes,
}
ATTACK = Rolled("ansa", "attack", "2d6-7", (3, 4), 0)
STEP = Moved("ansa", (1, 0), rule="melee-phase.walk")
FREE_ATTACK = Declared("brand", "free_attack", "yes")
PAIR = GroupPicked(("ansa", "brand"))


@pytest.mark.parametrize(
    ("logged", "expected", "named"),
    [
        (PAIR, GroupPicked(("ansa", "brand", "cass")), ["groups"]),
        (STEP, FREE_ATTACK, ["walk"]),
        (FREE_ATTACK, STEP, ["close quarters"]),
        (ATTACK, Exposed("ansa", "brand"), ["defense"]),
        (ATTACK, AttackWaited("ansa", "brand"), ["close quarters"]),
        (AttackWaited("ansa", "brand"), ATTACK, ["hex side"]),
        (STEP, STEP.replace(to=(2, 0)), ["close quarters", "hex side"]),
        (ATTACK.replace(faces=(6, 6), total=5), ATTACK, []),
        (Dazed("ansa"), Wounded("ansa"), []),
        (Moved("ansa", (1, 0)), Moved("ansa", (2, 0)), []),
    ],
)
def test_a_difference_is_put_down_only_to_what_could_cause_it(logged, expected, named):
    assert [name for name, shows in CORRECTIONS.items() if shows(logged, expected)] == named
