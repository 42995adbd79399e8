from itertools import permutations

import pytest

from affray import at_least, at_most, exactly, plus, times, without
from affray.core.model.terms import combine

DICE, STRENGTH = plus(5, "dice", "dice"), plus(2, "strength")


@pytest.mark.parametrize(
    ("terms", "total"),
    [
        ([], 0),
        ([DICE, STRENGTH], 7),
        ([DICE, STRENGTH, without("dice", "")], 2),
        ([DICE, STRENGTH, times(2, "")], 14),
        ([DICE, STRENGTH, times(2, "", only="dice"), times(3, "", only="dice")], 32),
        ([DICE, STRENGTH, times(0.5, "")], 3),
        ([plus(100, ""), times(0.1, ""), times(0.7, ""), times(3, "")], 21),
        ([DICE, times(2, ""), exactly(4, ""), exactly(1, "")], 4),
        ([plus(-3, ""), at_least(1, "")], 1),
        ([exactly(20, ""), at_most(10, ""), at_least(12, "")], 10),
    ],
)
def test_the_stages_give_one_number_in_any_order(terms, total):
    assert {combine(order).total for order in permutations(terms)} == {total}


def test_a_suppressed_term_stays_in_the_breakdown():
    armour, magic = plus(-5, "chain mail", "physical"), plus(-2, "enchantment")
    result = combine([plus(10, "base"), armour, magic, without("physical", "contact")])
    assert result.total == 8
    assert [term.label for term in result.terms if term.suppressed] == ["chain mail"]
