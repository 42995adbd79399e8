"""Everything that ships with Affray can fight under `bx`."""

import affray
from affray import AttackRolled
from affray.encounter.examples import example_paths
from affray.study.bestiary import bestiary


def test_every_example_and_every_creature_fights_to_an_end():
    matches = [f"{each.name} vs 2 soldiers" for each in bestiary().creatures]
    for encounter in (*example_paths(), *matches):
        story = affray.run(encounter, "bx", seed=1)
        assert story.of(AttackRolled), encounter
        assert story.outcome in ("win", "draw"), encounter
