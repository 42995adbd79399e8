"""Every rule set must bear being stopped, resumed and corrected at any question."""

import contextlib
import shutil
from random import Random

import pytest

import affray
from affray.testing import generate_encounter
from support import RULESETS, WITH_ALL_HOUSE_RULES, duel

SMALL = duel({"weapon": "spear"}, {"weapon": "club", "count": 2}, distance=15, max_rounds=3)


def any_answer(fight, chance):
    return chance.choice([*fight.pending.options, ""])


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("dice", ["seed", "ask"])
def test_stopping_and_resuming_at_any_question_gives_the_same_fight(rules, dice, tmp_path):
    for seed in range(2):
        straight, broken = tmp_path / f"straight-{seed}", tmp_path / f"broken-{seed}"
        fight, chance = affray.play(SMALL, rules, log=straight, dice=dice, seed=seed), Random(seed)
        shutil.copy(straight, broken)
        while fight.pending:
            resumed, entry = affray.resume(broken), any_answer(fight, chance)
            assert resumed.pending == fight.pending
            assert resumed.answer(entry) == fight.answer(entry)
        assert broken.read_bytes() == straight.read_bytes()
        assert affray.verify(broken).finished


@pytest.mark.parametrize("rules", RULESETS)
def test_taking_every_default_is_the_fight_that_run_gives(rules):
    fight = affray.play(SMALL, rules, seed=4)
    while fight.pending:
        fight.answer()
    told = [event.text for event in affray.run(SMALL, rules, seed=4).events]
    assert [event.text for event in fight.story.events] == told


@pytest.mark.parametrize("rules", WITH_ALL_HOUSE_RULES)
def test_corrections_and_undos_at_any_moment_leave_a_log_that_verifies(rules):
    corrected = 0
    for seed in range(12):
        chance = Random(seed)
        encounter = generate_encounter(seed) | {"max_rounds": 4}
        fight = affray.play(encounter, rules, dice="ask", seed=seed)
        everyone = [each.id for each in fight.story.board.combatants]
        while fight.pending:
            if chance.random() < 0.15:
                what = chance.choice(list(fight.corrections))
                value = chance.choice(
                    ["0", "1", "5", f"{chance.randrange(8)},{chance.randrange(3)}"]
                )
                with contextlib.suppress(affray.InputError):  # Such as a cell for hit points.
                    corrected += bool(fight.correct(chance.choice(everyone), what, value))
                continue
            fight.answer(any_answer(fight, chance))
            if chance.random() < 0.1:
                fight.undo()
        assert affray.verify(fight.story), seed
    assert corrected > 20
