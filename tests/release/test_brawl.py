"""The second release's manual taught rule sets with these programs, so they keep working."""

import pytest

from support import FIXTURES

BRAWL, FOOTWORK, STUMBLES = (
    f'"{FIXTURES / name}.py"' for name in ("affray_brawl", "brawl/footwork", "brawl/stumbles")
)


@pytest.mark.parametrize(
    ("spec", "told"),
    [(BRAWL, "punches"), (f"{BRAWL}+{FOOTWORK}", "moves"), (f"d3+{STUMBLES}", "to stay upright")],
    ids=["brawl", "footwork", "stumbles"],
)
def test_it_plays_and_explains(cli, spec, told):
    ran = cli("run", "bridge", "--rules", spec, "--seed", 1, "--explain", "--map")
    assert ran.status == 0 and told in ran.out
