"""A rule that needs a missing word is refused by name, and one that needs none still works."""

import pytest

import affray
from affray import Noted, PluginError
from support import SKIRMISH_FILE, duel

HEALTH = """
def _hurt(fight, who, amount):
    fight.refit(who, health=who.health - amount)
    if who.health <= 0:
        fight.emit(affray.Fell(who.id))

HEALTH = affray.Health(
    lambda who: who.health / 6,
    _hurt,
    lambda fight, who, amount: _hurt(fight, who, -amount),
    lambda fight, who, against: True,
    lambda fight, who: fight.emit(affray.Fled(who.id)),
)
"""
AT_FIRST = "@rules.opening()\ndef begin(fight):\n    a, b = fight.combatants\n    "


@pytest.fixture
def fought(write, house_rule):
    """A fight in a rule set that gives only `Health`."""
    source = SKIRMISH_FILE.read_text("utf-8").replace(", Overrides)", ", Overrides, health=HEALTH)")
    game = write("skirmish.py", f"import affray\n{source}{HEALTH}")
    return lambda body: affray.run(duel(), f"./{game}+{house_rule('t', body)}", seed=1)


@pytest.mark.parametrize(
    ("body", "word"),
    [
        ("@rules.modifier(ATTACK)\ndef keen(fight, swing): pass", "t.keen needs ATTACK"),
        ("@rules.modifier(HARM)\ndef ward(fight, harm): pass", "t.ward needs HARM"),
        ("rules.condition('wary', defense=1)", "t.wary needs DEFENSE"),
        ("@rules.on_attack()\ndef see(fight, attack): pass", "t.see needs on_attack"),
        ("@rules.on(Harmed)\ndef see(fight, event): pass", "t.see needs Harmed"),
        ("rules.needs('lose_shield', 'shields')", "t needs shields"),
    ],
)
def test_a_missing_word_is_refused_by_name(fought, body, word):
    with pytest.raises(PluginError, match=f"{word}, which skirmish does not have"):
        fought(body)


@pytest.mark.parametrize("deed", ["disarm(a)", "attack(a, b)", "revive(a, 1)"])
def test_a_missing_deed_is_refused_by_name(fought, deed):
    with pytest.raises(affray.AffrayError, match=f"what `{deed.partition('(')[0]}` means"):
        fought(f"{AT_FIRST}fight.{deed}")


def test_health_alone_is_enough_to_hurt_heal_save_and_afflict(fought):
    deeds = "fight.hurt(a, 4, kind='fire'); fight.heal(a, 1); fight.afflict(a, sore)\n    "
    deeds += "fight.note(a, str((fight.health(a), fight.saves(a, 'x'), fight.has(a, sore))))"
    story = fought(f"sore = rules.condition('sore')\n{AT_FIRST}{deeds}")
    assert story.of(Noted)[0].text == "(0.5, True, True)"


def test_check_fails_a_plugin_that_declares_nothing(cli, house_rule):
    ran = cli(
        "check", "d3+" + house_rule("idle", "def forgot_the_decorator(fight): pass"), "--fights", 2
    )
    assert ran.status == 1
    assert "it declares nothing" in ran.out


def test_traits_join_a_game_that_gives_only_health(write):
    source = SKIRMISH_FILE.read_text("utf-8").replace(", Overrides)", ", Overrides, health=HEALTH)")
    game = write("skirmish.py", f"import affray\n{source}{HEALTH}")
    assert affray.run("ghoul and wight vs troll", f"./{game}", seed=1).rules.endswith("+traits")
