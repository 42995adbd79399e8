"""The shipped house rules that name no rule set, outside the `d3` that their scenarios use."""

import pytest

from affray import Dice, Noted, Rolled, run
from affray_d3 import Damaged
from affray_melee_phase import Hit
from affray_melee_phase.rules.dice import as_a_d20
from affray_versus import Hit as VersusHit
from support import duel

SHIELDED = duel({"shield": True}, {"shield": True})


def fights(spec, count=30):
    return [run(SHIELDED, spec, seed=seed) for seed in range(count)]


@pytest.mark.parametrize(("roll", "face"), [(9, 20), (5, 20), (4, 19), (3, 18), (0, 9), (-5, 1)])
def test_a_dr_counts_as_the_face_that_is_as_hard_to_reach(roll, face):
    assert as_a_d20(roll) == face


def test_crits_double_the_whole_damage_on_a_critical():
    hits = [hit for story in fights("melee-phase+crits", 40) for hit in story.of(Hit)]
    assert {hit.roll for hit in hits if hit.critical} == {4, 5}
    assert max(hit.roll for hit in hits if not hit.critical) == 4
    for hit in hits:
        added = sum(term.amount for term in hit.damage.terms if term.operation == "add")
        assert hit.damage.total == added * (2 if hit.critical else 1)


def test_a_critical_in_versus_is_told_once_and_doubles_both_pools():
    stories = fights("versus+crits(lowest=1)", 3)
    hits = [hit for story in stories for hit in story.of(VersusHit)]
    told = [note for story in stories for note in story.of(Noted) if "critical" in note.text]
    assert len(told) == len(hits) > 0
    for pool in (pool for hit in hits for pool in (hit.blood, hit.tears)):
        assert pool.total == 2 * sum(term.amount for term in pool.terms if term.operation == "add")


def test_only_the_damage_dr_explodes():
    rolls = [
        roll for story in fights("melee-phase+exploding-damage", 3) for roll in story.of(Rolled)
    ]
    assert {Dice(roll.dice) for roll in rolls if roll.purpose == "damage"} == {Dice("2d6!-7")}
    assert {Dice(roll.dice) for roll in rolls if roll.purpose == "attack"} == {Dice("2d6-7")}


def test_a_shield_stops_one_hit_and_is_gone():
    for story in fights("melee-phase+splintered-shields", 5):
        (loser,) = [story[name] for name in ("Ansa", "Brand") if not story[name].standing][:1]
        stopped = [
            hit.damage.total
            for hit in story.of(Hit)
            if hit.target == loser.id
            and any(term.rule == "splintered-shields.splinter" for term in hit.damage.terms)
        ]
        assert stopped == [0] and loser.shield == 0


def test_in_d3_a_hit_on_the_shield_still_carries_its_effects(house_rule):
    rule = house_rule("tell", "@rules.on_hit()\ndef tell(f, hit): f.note(hit.actor, 'touched')")
    story = run(SHIELDED, f"d3+splintered-shields+{rule}", seed=1)
    losses = [each.damage.total for each in story.of(Damaged)]
    assert 0 in losses
    assert [each.text for each in story.of(Noted)].count("touched") == len(losses)
