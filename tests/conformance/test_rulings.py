"""Every other reading of every ruling is a sound game: `check` finds no fault in its fights."""

import pytest

import affray
from affray.fights.run import set_stage
from affray.testing import generate_encounter
from affray.testing.probes import Series, probe_each
from support import RULESETS

pytestmark = pytest.mark.slow

READINGS = [
    f"{rules}({option.id.rpartition('.')[2]}={reading})"
    for rules in RULESETS
    for option in affray.outline(rules).options
    for reading in option.readings
]


@pytest.mark.parametrize("rules", RULESETS)
def test_a_rule_set_has_rulings(rules):
    assert any(spec.startswith(f"{rules}(") for spec in READINGS)


@pytest.mark.parametrize("spec", READINGS)
def test_a_reading_replays_and_goes_the_same_without_a_log(spec):
    first = READINGS.index(spec) * 4
    for seed in range(first, first + 4):
        encounter = affray.load_encounter(generate_encounter(seed) | {"max_rounds": 8})
        sources = set_stage(encounter, spec).rulebook.sources
        (found,) = probe_each(Series(sources, seed, [(0, dict(encounter.data))]))
        assert found.faults == {}, seed
