"""What every rule set must do with its logs. AFFRAY_SOAK=2000 runs that many encounters each."""

import json
import os
from random import Random

import pytest

import affray
from affray.log.story import context_of
from affray.rulebook.compiler import compile_spec
from affray.testing import generate_encounter
from affray.testing.probes import Series, probe_each
from support import RULESETS, WITH_ALL_HOUSE_RULES, in_a_process

pytestmark = pytest.mark.slow

ENCOUNTERS = int(os.environ.get("AFFRAY_SOAK", "12"))
SPECS = RULESETS + WITH_ALL_HOUSE_RULES


def generated(seed, spec, tactics):
    sides = 2 if spec.startswith("melee-phase") else 2 + seed % 3 // 2
    return generate_encounter(seed, tactics, sides) | {"max_rounds": 15}


@pytest.mark.parametrize("spec", SPECS)
def test_the_replayed_state_equals_the_live_state_after_every_event(spec):
    for seed in range(ENCOUNTERS):
        encounter = generated(seed, spec, ["standard", "aggressive", "defensive", "random"])
        (found,) = probe_each(Series(compile_spec(spec).sources, seed, [(0, encounter)]))
        assert found.faults == {}, seed


@pytest.mark.parametrize("spec", SPECS)
def test_random_play_is_legal_and_verifies(spec, tmp_path):
    log = tmp_path / "fight.jsonl"
    for seed in range(ENCOUNTERS):
        story = affray.run(generated(seed, spec, ["random"]), spec, seed=seed, log=log, force=True)
        assert affray.verify(log), seed
        assert affray.replay(log).to_json() == story.to_json()
        for event, board in story.moments():
            if isinstance(event, affray.Moved):
                assert board.field.is_open(event.to), (seed, event)
            if isinstance(event, affray.Declared) and ":" not in event.who and event.who != "gm":
                assert board[event.who].standing, (seed, event)


@pytest.mark.parametrize("spec", RULESETS)
def test_one_altered_result_fails_verify_at_that_event(spec, tmp_path):
    log = tmp_path / "fight.jsonl"
    for seed in range(12):
        affray.run("bridge", spec, seed=seed, log=log, force=True)
        lines = [json.loads(line) for line in log.read_text().splitlines()]
        numbers = [
            (line, key)
            for line in lines[1:]
            for key, value in line.items()
            if type(value) is int and key not in ("seq", "round", "cause")
        ]
        line, key = Random(seed).choice(numbers)
        line[key] += 1
        log.write_text("".join(json.dumps(each) + "\n" for each in lines))
        verdict = affray.verify(log)
        assert (verdict.ok, verdict.seq) == (False, line["seq"])


@pytest.mark.parametrize("spec", SPECS)
def test_each_combatant_can_be_told_its_own_story(spec):
    story = affray.run("bridge", spec, seed=3)
    for combatant in story.board.combatants:
        told = affray.replay(story, viewer=combatant.id)
        assert told.winner == story.winner
        for event, board in told.moments():
            context_of(told).picture(board)
            assert not event.audience or {combatant.id, f"side:{combatant.side}"} & {
                *event.audience
            }


@pytest.mark.parametrize("spec", RULESETS)
def test_every_event_names_its_rule_its_cause_and_its_text(spec):
    story = affray.run("bridge", spec, seed=5)
    rules = {*compile_spec(spec).registry.parts, "affray"}
    for event in story.events:
        assert event.rule in rules
        assert event.text not in ("", event.type)
        if event.round and not isinstance(event, affray.RoundBegan):
            assert event.cause < event.seq


@pytest.mark.parametrize("spec", WITH_ALL_HOUSE_RULES)
def test_logs_are_byte_identical_across_processes_and_hash_seeds(spec, tmp_path):
    logs = [tmp_path / f"{hash_seed}.jsonl" for hash_seed in "123"]
    for log in logs:
        arguments = ("run", "bridge", "--rules", spec, "--seed", 7, "--log", log)
        in_a_process(*arguments, env={"PYTHONHASHSEED": log.stem}, check=True)
    assert len({log.read_bytes() for log in logs}) == 1


@pytest.mark.parametrize("spec", RULESETS)
def test_seeds_zero_seven_and_minus_seven_are_three_fights(spec):
    assert len({repr(affray.run("bridge", spec, seed=seed).events) for seed in (0, 7, -7)}) == 3


@pytest.mark.parametrize("spec", SPECS)
def test_a_what_if_with_no_change_is_the_same_fight(spec):
    for seed in range(4):
        story = affray.run("bridge", spec, seed=seed)
        for start in (1, story.rounds):
            branch = affray.whatif(story, spec, round=start)
            assert branch.story.events == story.events
            assert (branch.difference, branch.fresh) == (None, frozenset())
