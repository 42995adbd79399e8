"""The weapon table, and what the sheet makes of an encounter's weapons."""

import pytest

import affray
from affray_versus import Dealt, Hit

# Basic, Standard, Enhanced and Maximum as (Blood, Tears), then Reach.
PRINTED = {
    "Unarmed": ([(0, 2), (0, 5), (1, 10), (4, 25)], 0),
    "Sm Knife": ([(2, 0), (6, 0), (4, 0), (10, 0)], 1),
    "Med Knife": ([(4, 0), (8, 0), (10, 0), (18, 0)], 1),
    "Lg Knife": ([(8, 0), (10, 0), (14, 0), (24, 0)], 1),
    "Sabre": ([(10, 0), (14, 0), (24, 0), (38, 0)], 2),
    "Tomahawk*": ([(8, 0), (10, 0), (14, 0), (24, 0)], 1),
    "Sm Club": ([(4, 4), (5, 8), (7, 12), (12, 27)], 1),
    "Lg Club": ([(5, 5), (7, 10), (12, 15), (18, 30)], 2),
    "Sm Blunt Obj": ([(2, 3), (4, 6), (5, 11), (8, 26)], 1),
    "Med Blunt Obj": ([(4, 4), (5, 8), (7, 12), (12, 24)], 2),
    "Large Blunt Obj": ([(5, 5), (7, 10), (12, 15), (18, 13)], 3),
}


def against_a_dummy(ansa, **more):
    dummy = {"name": "Brand", "side": "blue", "versus": {"blood": 500, "tears": 500}}
    fighters = [{"name": "Ansa", "side": "red"} | ansa, dummy]
    return {"combatants": [each | {"skill": "novice"} for each in fighters], **more}


def ansa_wins(wager, reach):
    face_up = {"face_up": ["Qc", "Jd", "Qh"][:reach]} if reach else {}
    return {
        "gm": {"order": "ansa brand", "flop": "Ad 9c 7h", "turn": "4s", "river": "2d"},
        "Ansa": {"hand": "As", "wager": wager, "bet": ["hold"] * 3} | face_up,
        "Brand": {"hand": "Ks", "bet": ["hold"] * 3},
    }


def losses(story):
    return [(hit.blood.total, hit.tears.total) for hit in story.of(Hit)]


@pytest.mark.parametrize("row", PRINTED)
def test_each_row_is_as_printed(row, scripted):
    cells, reach = PRINTED[row]
    rounds = [ansa_wins(wager, reach) for wager in (1, 2, 5, 7)]
    story = scripted("versus", *rounds, encounter=against_a_dummy({"versus": {"weapon": row}}))
    assert losses(story) == cells
    assert story.of(Dealt)[0].face_up.total == reach


@pytest.mark.parametrize(
    ("weapon", "row"),
    [
        ("dagger", "lg knife"),
        ("two-handed sword", "sabre"),
        ("battle axe", "tomahawk"),
        ("mace", "lg club"),
        ("halberd", "large blunt obj"),
    ],
)
def test_a_weapon_outside_the_table_takes_its_nearest_row(weapon, row, scripted):
    story = scripted("versus", encounter=against_a_dummy({"weapon": weapon}))
    assert story["Ansa"].weapon == row


@pytest.mark.parametrize(
    ("typed", "row"),
    [
        ("Small Knife", "sm knife"),
        ("medium blunt object", "med blunt obj"),
        ("Lg Blunt Obj", "large blunt obj"),
        ("saber", "sabre"),
    ],
)
def test_a_row_can_be_spelt_out_or_abbreviated(typed, row, scripted):
    story = scripted("versus", encounter=against_a_dummy({"versus": {"weapon": typed}}))
    assert story["Ansa"].weapon == row


def test_a_misspelt_row_is_refused_with_the_nearest():
    with pytest.raises(affray.InputError, match=r"versus\.weapon.*'sabr'; did you mean 'sabre'"):
        affray.run(against_a_dummy({"versus": {"weapon": "sabr"}}), "versus")


def test_a_users_weapon_keeps_its_own_cells_and_takes_the_rest_from_the_table(scripted):
    razor = {"like": "small knife", "versus": {"standard": {"blood": 6}}}
    encounter = against_a_dummy({"weapon": "razor"}, weapons={"razor": razor})
    story = scripted("versus+errata", ansa_wins(2, 1), ansa_wins(5, 1), encounter=encounter)
    assert losses(story) == [(6, 0), (6, 0)]


def test_a_what_if_under_errata_takes_effect_from_its_round(scripted):
    encounter = against_a_dummy({"weapon": "small knife"})
    story = scripted("versus", ansa_wins(2, 1), ansa_wins(2, 1), encounter=encounter)
    assert losses(story) == [(6, 0), (6, 0)]
    assert losses(affray.whatif(story, "versus+errata", round=2).story) == [(6, 0), (4, 0)]


def test_a_house_rule_that_takes_off_too_much_does_not_heal(house_rule):
    armour = house_rule(
        "armour",
        """
        @rules.modifier("versus.blood_damage")
        def armour(fight, blow):
            return plus(-5, "armour")
        """,
    )
    encounter = against_a_dummy({"weapon": "knife"})
    story = affray.run(encounter | {"rounds": [ansa_wins(1, 1)]}, f"versus+{armour}")
    assert (losses(story), story["Brand"].blood) == ([(0, 0)], 500)
