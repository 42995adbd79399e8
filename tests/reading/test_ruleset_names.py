"""A house rule may spell its rule set's name as a rule spec may."""

import pytest

from affray import PluginError, run
from support import duel


@pytest.mark.parametrize(
    ("spelling", "ruleset"), [("Versus", "versus"), ("Melee Phase", "melee-phase"), ("D3", "d3")]
)
def test_any_spelling_is_read(write, house_rule, spelling, ruleset):
    data = write("data.toml", f'for = "{spelling}"')
    code = house_rule("code", f"rules.requires({spelling!r})")
    assert run(duel(), f"{ruleset}+{data}+{code}", seed=1).rules.startswith(ruleset)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('for = "Melee_Phase"', "not for d3; start the rule spec with melee-phase"),
        ('[options]\n"Versus.anything" = 1', "not for d3; start the rule spec with versus"),
        ('for = "versis"', "not for d3; did you mean 'versus'"),
    ],
)
def test_another_rule_set_is_refused_by_its_own_name(write, text, message):
    with pytest.raises(PluginError, match=message):
        run(duel(), f"d3+{write('data.toml', text)}", seed=1)
