import pytest
from hypothesis import given, strategies as st

from affray import InputError, PluginError, outline
from affray.rulebook.plugins.spec import parse_spec, spell_spec


@pytest.mark.parametrize(
    ("spec", "items"),
    [
        ("d3", [("d3", {})]),
        (" d3 ( fast_weapon = off ) + crits() ", [("d3", {"fast_weapon": "off"}), ("crits", {})]),
        ("versus+./jokers.py(a=1,b=2)", [("versus", {}), ("./jokers.py", {"a": "1", "b": "2"})]),
        ("d3+'./a+b.py'(dice=\"1d6+1, x\")", [("d3", {}), ("./a+b.py", {"dice": "1d6+1, x"})]),
    ],
)
def test_specs(spec, items):
    assert parse_spec(spec) == items


@pytest.mark.parametrize(
    ("spec", "place"),
    [("", 1), ("d3+", 4), ("d3(a=1", 4), ("d3(a)", 4), ("d3(a=1)x", 8), ("d3,crits", 3)],
)
def test_a_malformed_spec_names_the_character(spec, place):
    with pytest.raises(InputError, match=f"character {place}: expected"):
        parse_spec(spec)


@given(st.text() | st.text("ab+(),=' \"./", max_size=16))
def test_any_text_is_a_spec_that_spells_back_the_same_or_our_own_error(spec):
    try:
        items = parse_spec(spec)
    except InputError:
        return
    assert parse_spec(spell_spec(items)) == items


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("d4", "unknown rule set 'd4'; choose from bx, d3, melee-phase, versus"),
        ("d3+crit", "unknown house rule 'crit'; did you mean 'crits'?"),
        ("crits", "crits is a house rule, and a rule spec starts with a rule set"),
        ("d3+versus", "both rule sets"),
        ("versus+cleave", "cleave is a house rule for melee-phase, not for versus, because it"),
        ("versus+exploding-damage", "needs dice for a hit's damage, which versus does not have"),
        ("versus+splintered-shields", "needs shields, which versus does not have"),
        ("d3+errata", "errata is a house rule for versus, not for d3"),
        ("d3+crits+crits", "crits is listed twice"),
        ("d3(fast_wepon=off)", "d3 has no option 'fast_wepon'; did you mean 'fast_weapon'?"),
        ("d3(fast_weapon=of)", "'of' is not known; did you mean 'off'?"),
        ("d3+crits(fast_weapon=off)", "it belongs to d3: write d3(fast_weapon=...)"),
        ("versus+errata(side=red)", "errata cannot take side="),
        ("d3+./nowhere.py", "nowhere.py: no such file"),
    ],
)
def test_a_wrong_spec_is_told_the_right_one(spec, message):
    with pytest.raises((InputError, PluginError)) as raised:
        outline(spec)
    assert message in str(raised.value)
