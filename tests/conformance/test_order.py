"""Where a rule is defined makes no difference to a fight, so rules can be moved freely."""

import json

import pytest

import affray
from affray.rulebook import compiler
from affray.testing import generate_encounter
from support import RULESETS


@pytest.mark.parametrize("rules", RULESETS)
def test_rules_defined_in_the_opposite_order_give_the_same_logs(rules, monkeypatch):
    def logs():
        compiler._compile_once.cache_clear()
        encounters = ["bridge", "troll vs 2 knights", *map(generate_encounter, range(12))]
        return [affray.run(each, rules, seed=1).events for each in encounters]

    def backwards(declared):
        found = declarations_of(declared)
        found.parts.reverse()
        found.answers.reverse()
        return found

    expected, declarations_of = logs(), compiler.declarations_of
    monkeypatch.setattr(compiler, "declarations_of", backwards)
    try:
        assert logs() == expected
    finally:
        compiler._compile_once.cache_clear()


def test_verify_does_not_mind_the_order_of_a_numbers_terms(tmp_path):
    log = tmp_path / "log"
    affray.run("duel", "melee-phase", seed=1, log=log)
    lines = [json.loads(line) for line in log.read_text().splitlines()]
    next(line for line in lines if "bonus" in line)["bonus"]["terms"].reverse()
    log.write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    assert affray.verify(log)
