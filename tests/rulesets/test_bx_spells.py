"""A house rule's action with `timing="spell"` is declared first in `bx`, and can be spoiled."""

import affray
from affray import AttackRolled, Noted, Spoiled
from affray_bx import InitiativeRolled

RULE = """
from affray import TURN, Spoiled, hookimpl


@hookimpl
def affray_register_rules(rules):
    @rules.action(
        TURN, timing="spell", legal=lambda fight, me: me.id == "mage", advised=lambda view: True
    )
    def chant(fight, act):
        fight.note(act.actor, "cast")

    @rules.on(Spoiled)
    def lose(fight, event):
        if event.action == chant.id:
            fight.note(fight[event.who], "spent")
"""
ENCOUNTER = {
    "max_rounds": 1,
    "combatants": [
        {"name": "Mage", "side": "red", "hp": 50},
        {"name": "Wolf", "side": "blue", "thac0": 23, "attacks": "2 bites (1d4)"},
    ],
}


def test_a_spell_is_lost_only_to_a_hit_from_a_side_that_won_initiative(tmp_path):
    rule = tmp_path / "chant.py"
    rule.write_text(RULE)
    seen = set()
    for seed in range(40):
        story = affray.run(ENCOUNTER, f"bx+{rule}", seed=seed)
        scores, attacks = dict(story.of(InitiativeRolled)[0].scores), story.of(AttackRolled)
        lead = min(max(scores["blue"] - scores["red"], -1), 1)
        was_hit = any(each.hit for each in attacks)
        is_lost = lead == 1 and was_hit
        assert [each.text for each in story.of(Noted)] == ["spent" if is_lost else "cast"]
        assert len(story.of(Spoiled)) == is_lost
        assert {each.who for each in attacks} == {"wolf"}
        seen.add((lead, was_hit))
    assert {(-1, True), (0, True), (1, True), (1, False)} <= seen
