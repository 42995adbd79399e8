"""Leaving a melee."""

from affray_d3 import Balked
from rulesets.d3.fighters import (
    LONG_PASSAGE,
    RED_FIRST,
    attacks,
    fighter,
    play_red_first,
)


def test_a_fall_back_that_is_balked_gives_up_its_parry():
    # Bryn backs into the only square that is out of Brand's range.
    story = play_red_first(
        fighter("Bryn", "red", dexterity=17, at=[1, 1]),
        fighter("Ansa", "red", weapon="club", at=[2, 1]),
        fighter("Brand", "blue", at=[3, 1]),
        rounds=[
            {
                **RED_FIRST,
                "Bryn": {"declare": "fall_back"},
                "Ansa": {"declare": "fall_back", "parry_against": "Brand"},
            }
        ],
        field=LONG_PASSAGE,
    )
    assert [each.who for each in story.events if isinstance(each, Balked)] == ["ansa"]
    assert len(attacks(story)) == 1
    assert [(each.target, each.armor_class.total) for each in attacks(story, "brand")] == [
        ("ansa", 10)
    ]
