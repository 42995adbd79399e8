"""Overrides that are refused."""

import pytest

import affray
from rulesets.d3.fighters import (
    fighter,
    play,
)


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"second_weapon": "dager"}, "did you mean 'dagger'"),
        ({"shield_bonus": 1}, "there is no shield"),
        ({"slow": True}, "natural weapons"),
        ({"huge_weapon": True}, "Large"),
    ],
)
def test_overrides_that_make_no_sense_are_refused(overrides, message):
    with pytest.raises(affray.InputError, match=message):
        play(fighter("Ansa", "red", d3=overrides), fighter("Brand", "blue"))
