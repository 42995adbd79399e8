"""What melee-phase makes of a stat block, and that a GM would believe the fights."""

import pytest

import affray
from affray_melee_phase import Hit, Missed
from support import duel

RULES = "melee-phase"
MAIL = {"weapon": "long sword", "armor": "chain mail"}
VETERAN = MAIL | {"skill": "veteran"}
TROLL = {"hd": "6+3", "hp": 30, "ac": 4, "thac0": 13, "attacks": "2 claws (1d6), bite (1d10)"}
STATISTICS = (
    "vigor", "finesse", "skill", "evasion", "level", "morale", "actions", "reach", "attack",
    "defense", "damage", "ap", "protection", "helmet", "shield", "frailty", "stamina", "wounds",
)  # fmt: skip


def mustered(keys, rules=RULES):
    """Ansa after a Turn in which she is too far from anyone to be touched."""
    return affray.run(duel(keys, distance=500, max_rounds=1), rules, seed=0)["Ansa"]


def statistics(keys):
    who = mustered(keys)
    return {name: getattr(who, name) for name in STATISTICS}


def compared(red, blue, fights):
    return affray.compare(duel(red, blue), RULES, fights=fights, seed=1, workers=1)


def share(red, blue, fights=60):
    """How often red wins. Next to no fight may be left unfinished."""
    (result,) = compared(red, blue, fights).results
    assert result.unfinished <= 0.02 * fights
    return result.wins["red"] / fights


@pytest.mark.parametrize("restated", [{}, {"ac": 5, "thac0": 20, "damage": "1d8"}])
def test_a_soldier_of_one_hit_die_is_a_trained_one(restated):
    soldier = MAIL | {"hd": 1, "hp": 8} | restated
    assert statistics(soldier) == statistics(MAIL | {"skill": "trained"})


def test_the_armour_class_of_mail_and_shield_defends_as_they_do():
    block, gear = mustered(MAIL | {"ac": 4}), mustered(MAIL | {"shield": True})
    assert (block.protection, block.helmet, block.defense) == (2, 1, 2)
    assert (gear.protection, gear.helmet, gear.shield) == (2, 1, 2)


@pytest.mark.parametrize(
    "extra", [{"strength": 18}, {"strength": 3}, {"armor": "plate mail", "shield": True}]
)
def test_nothing_adds_to_whole_figures(extra):
    block = {"weapon": "mace", "hd": 2, "hp": 9, "ac": 6, "thac0": 18, "damage": "1d6"}
    assert statistics(block | extra) == statistics(block)


def test_strength_still_adds_to_what_the_block_leaves_open():
    who = mustered({"weapon": "long sword", "strength": 18, "ac": 5})
    assert (who.vigor, who.vigor + who.attack, who.vigor + who.damage) == (2, 4, 4 + 3)


@pytest.mark.parametrize(
    ("key", "worst_to_best", "merits"),
    [
        ("hp", [*range(1, 40), 100_000], lambda who: (-who.frailty, who.stamina)),
        ("ac", range(10, -21, -1), lambda who: (who.protection, who.helmet, who.defense)),
        ("thac0", range(40, -21, -1), lambda who: (who.attack,)),
        ("damage", [str(points) for points in range(1, 30)], lambda who: (who.damage,)),
        ("level", [*range(12), 100], lambda who: (who.skill, who.attack, who.actions)),
        ("move", [*range(0, 300, 30), 2500], lambda who: (who.finesse,)),
    ],
)
def test_a_better_figure_is_never_worse(key, worst_to_best, merits):
    rows = [merits(mustered(MAIL | {key: value})) for value in worst_to_best]
    assert rows[0] != rows[-1]
    for column in zip(*rows, strict=True):
        assert list(column) == sorted(column)


@pytest.mark.parametrize(
    ("hp", "wounds", "stamina"), [(30, 0, 4), ("16/30", 0, 1), ("15/30", 1, 0)]
)
def test_a_wounded_start(hp, wounds, stamina):
    who = mustered({"hp": hp})
    assert (who.wounds, who.stamina) == (wounds, stamina)


def test_overrides_have_the_last_word():
    own = {"damage": 1, "stamina": 0, "actions": 1, "protection": 0}
    who = mustered(TROLL | {RULES: own})
    assert {name: getattr(who, name) for name in own} == own
    assert [attack.damage for attack in who.routine] == [1, 1, 1]


def test_a_house_rule_can_change_a_table(tmp_path):
    rule = tmp_path / "hardier.py"
    rule.write_text(
        "from affray import hookimpl\n"
        "@hookimpl\n"
        "def affray_register_rules(rules):\n"
        "    rules.set_cells('melee-phase.hit_points', 'hardy', hp_per_stamina=1)\n"
    )
    assert mustered(TROLL, f'{RULES}+"{rule}"').stamina == 30 - 12


def test_attacks_keep_their_names(scripted):
    script = {"Ansa": {"attack": [1, 1] * 3}}
    encounter = duel(TROLL, MAIL | {RULES: {"actions": 0}})
    moments = scripted(RULES, script, encounter=encounter).moments()
    told = [event.tell(board) for event, board in moments if isinstance(event, Missed)]
    assert told == [f"Ansa's {attack} misses Brand." for attack in ("bite", "claw", "claw")]


@pytest.mark.parametrize("tactic", ["standard", "aggressive"])
@pytest.mark.parametrize("weapon", ["unarmed", "long sword", "pike"])
def test_a_beast_closes_and_attacks(tactic, weapon):
    encounter = duel(TROLL | {"tactic": tactic}, {"weapon": weapon}, distance=60)
    events = affray.run(encounter, RULES, seed=0).events
    assert any(isinstance(each, Hit | Missed) and each.who == "ansa" for each in events)


def test_an_archer_draws_a_sidearm_in_melee():
    archer = {"weapon": "longbow", "damage": "1d6", "sidearms": ["sling", "dagger"]}
    assert [(each.name, each.damage) for each in mustered(archer).routine] == [("dagger", 1)]
    assert "missile" not in str(compared(archer, MAIL, 2).warnings)
    assert not compared(MAIL | {"sidearms": ["dagger"]}, MAIL, 2).warnings


@pytest.mark.parametrize("shield", [False, True])
@pytest.mark.slow
def test_three_veterans_against_ever_worse_creatures(shield):
    party = VETERAN | {"count": 3, "shield": shield}
    creatures = ["goblin", "gnoll", "ogre", "hill giant", "dragon"]
    shares = [share(party, {"creature": name, "count": 2}) for name in creatures]
    assert shares == sorted(shares, reverse=True)
    assert shares[0] >= 0.9
    assert shares[-1] < 0.1


def test_a_dragon_always_eats_a_peasant():
    assert share({"creature": "dragon"}, {"skill": "novice", "weapon": "club"}) == 1


def test_a_troll_beats_one_veteran_and_loses_to_six():
    assert share(TROLL, VETERAN) > 0.9
    assert share(TROLL, VETERAN | {"count": 6}) < 0.25


def test_a_crowd_brings_down_a_giant():
    assert share(MAIL | {"count": 12}, {"creature": "hill giant"}, 30) > 0.8


def test_a_third_level_fighter_is_near_a_veteran():
    assert 0.4 < share(MAIL | {"level": 3, "hp": 18}, VETERAN, 200) < 0.7
