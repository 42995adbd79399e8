"""Whose rule it is, each combatant's own figures, the GM's conditions, and honest counts."""

import pytest

import affray
from affray import AffrayWarning, Fled, InputError, Noted, PluginError
from affray.testing import check, scripted
from support import FIXTURES, SKIRMISH, duel

CASES = FIXTURES / "cases"
SWORD = {"weapon": "long sword", "tactic": "aggressive", "skill": "veteran"}
MISSES = {"Ansa": {"attack": 2}, "Brand": {"attack": 2}}
VENOM = """
    potency = rules.stat("potency", 0, kind=Annotated[int, Meta(ge=0, le=9)])
    @rules.phase_per_combatant()
    def drip(fight, who):
        fight.hurt(who, fight.stat(who, potency))
"""
TYPED = "from typing import Annotated\nfrom msgspec import Meta"


def counts(spec, encounter="duel"):
    found = affray.compare(encounter, spec, fights=20, seed=1, workers=1).results[0]
    return {rule: times for rules in found.house_rules.values() for rule, times in rules.items()}


def test_one_whose_hit_points_a_rule_sets_to_nothing_falls():
    for seed in range(10):
        story = affray.run("bridge", f'd3+"{CASES / "bleed.py"}"', seed=seed)
        assert all(each.hp > 0 for each in story.board.standing)


def test_a_misspelt_tag_makes_no_difference_and_check_names_the_real_one():
    spec = f'd3+"{CASES / "wrong_tag.py"}"'
    assert counts(spec, "bridge") == {"wrong_tag.no_armor": 0}
    report = check(spec, fights=4)
    assert not report
    assert "'armour', which no term had; did you mean 'armor'?" in report.findings[0].message


def test_only_what_changes_something_is_counted(house_rule):
    body = """
        @rules.phase_per_combatant()
        def declined(fight, who):
            if fight.ask(who, Confirm("Leap?", default=False)):
                fight.hurt(who, 1)
        @rules.wrap("roll_attack")
        def idle(fight, attack, proceed):
            fight.roll(attack.actor, "1d6", "idle")
            return proceed(fight, attack)
        @rules.modifier("damage")
        def moot(fight, hit):
            return at_most(1000, "a cap that is never reached")
        @rules.modifier("attack_bonus")
        def real(fight, attack):
            return plus(1, "luck")
    """
    found = counts(f"d3+{house_rule('h', body)}")
    assert [rule for rule, times in found.items() if times] == ["h.real"]


def test_the_author_says_whose_rule_it_is(house_rule):
    body = """
        @rules.on(Attacked, about="target")
        def taunt(fight, event):
            fight.note(fight[event.target], "Missed me!")
    """
    rule = house_rule("taunt", body, "from affray_d3 import Attacked")
    for confined in ("side=red", "who=Ansa"):
        assert [each.who for each in scripted(f"d3+{rule}({confined})", MISSES).of(Noted)] == [
            "ansa"
        ]


def test_who_covers_every_copy_and_must_name_someone(house_rule):
    body = "@rules.phase_per_combatant()\ndef hum(fight, who): fight.note(who, 'Hum.')"
    rule, encounter = house_rule("hum", body), duel({"count": 2}, max_rounds=1, distance=300)
    story = affray.run(encounter, f"d3+{rule}(who=ansa)", seed=1)
    assert [each.who for each in story.of(Noted) if each.text == "Hum."] == ["ansa-1", "ansa-2"]
    with pytest.raises(InputError, match="nobody is called 'brnd'; did you mean 'brand'"):
        affray.run(encounter, f"d3+{rule}(who=brnd)")


def test_one_rule_twice_for_different_combatants(tmp_path):
    spec = "d3+crits(side=red)+crits(side=blue, lowest=19)"
    nineteens = {"Ansa": {"attack": 19, "damage": 3}, "Brand": {"attack": 19, "damage": 3}}
    story = scripted(spec, nineteens)
    assert (story["Ansa"].hp, story["Brand"].hp) == (18 - 6, 18 - 3)
    story.save(tmp_path / "log")
    assert affray.verify(tmp_path / "log") and story.rules == spec
    for overlapping in ("crits+crits(side=red)", "crits(side=red)+crits(who=ansa)"):
        with pytest.raises(InputError, match="crits is listed twice"):
            scripted(f"d3+{overlapping}")


def test_a_figure_comes_from_a_table_a_column_or_a_sweep(house_rule, write):
    spec = f"d3+{house_rule('venom', VENOM, TYPED)}"
    rows = write("f.csv", "name,side,tactic,Venom.Potency\nA,x,defensive,3\nB,y,defensive,\n")
    assert affray.run(rows, spec, seed=1).rounds == 3  # 8 hit points, at 3 a round.
    (lines,) = affray.sheet(rows, spec).combatants[0].lines.values()
    assert [(each.value, each.origin) for each in lines if each.name == "venom.potency"] == [
        (3, "given")
    ]
    swept = affray.sweep(rows, "a.venom.potency=2,8", spec, fights=1, seed=1, workers=1)
    assert [point.results[0].length.mean for point in swept.points] == [4, 1]
    assert affray.compare(rows, ["d3", spec], fights=1, workers=1).results[1].wins["y"] == 1
    with pytest.warns(AffrayWarning, match="no rule set or house rule 'venom' reads it"):
        affray.run(rows, "d3", seed=1)


@pytest.mark.parametrize(
    ("table", "message"), [({"potency": 10}, "the limit is 9"), ({"potancy": 1}, "mean 'potency'")]
)
def test_a_figure_is_checked_like_an_override(house_rule, table, message):
    with pytest.raises(InputError, match=rf"combatants\[1\].venom.*{message}"):
        affray.run(duel({"venom": table}), f"d3+{house_rule('venom', VENOM, TYPED)}")


def test_a_counter_per_round_fills_again(house_rule):
    body = """
        shouts = rules.counter("shouts", 2, per_round=True)
        @rules.phase()
        def shout(fight):
            while fight.spend(fight["ansa"], shouts):
                fight.note(fight["ansa"], "Ho!")
    """
    story = scripted(f"d3+{house_rule('shout', body)}", MISSES, MISSES)
    assert [each.round for each in story.of(Noted)] == [1, 1, 2, 2]


def test_the_gm_sets_conditions_and_counters_and_a_scenario_expects_them():
    correct = {"Ansa": {"stunned": 1, "potions": 3}, "Brand": {"condition": "Prone"}}
    expect = {
        "Ansa": {"conditions": ["stunned"], "counters": {"potions": 3}},
        "Brand": {"conditions": ["prone"]},
        "absent": [{"type": "d3.attacked", "who": "Ansa"}],
    }
    first = {"correct": correct, "Brand": {"attack": 2}, "expect": expect}
    over = {"Ansa": {"conditions": []}, "Brand": {"conditions": []}}
    second = {
        "correct": {"Brand": {"condition": "not prone"}},
        "Brand": {"attack": 2},
        "expect": over,
    }
    story = scripted("d3+potions+hit-locations", first, second)
    assert '"stunned"' in affray.to_html(story)


def test_a_side_named_like_a_combatant_gets_the_remedy():
    encounter = duel({"name": "Knight", "side": "knight"})
    with pytest.raises(InputError, match="write side:knight"):
        scripted("d3", {"knight": {"initiative": 6}}, encounter=encounter)


def test_a_rule_set_with_no_health_refuses_what_needs_it_and_leaves_traits_out_by_name():
    with pytest.raises(PluginError, match="skirmish supplies no Health"):
        affray.run(duel(), f"{SKIRMISH}+hit-locations")
    found = affray.compare("troll vs knight", ["d3", SKIRMISH], fights=1, workers=1)
    assert "Left out for Troll in skirmish: regenerates 3." in found.warnings


def test_reports_say_that_traits_are_played(cli):
    said = cli("compare", "troll vs knight", "--rules", "d3", "--fights", 2, "--workers", 1).out
    assert "Troll: regenerates 3, played by the house rule traits." in said
    assert affray.run("troll vs knight", seed=1).rules == "d3+traits"
    assert affray.run("ogre vs knight", seed=1).rules == "d3"


def test_poison_rides_only_on_the_attack_that_has_it():
    scorpion = {"creature": "giant scorpion", "tactic": "aggressive"}
    encounter = duel(scorpion, {"hp": 99, "tactic": "defensive"})
    pincers, sting = (
        scripted("d3", {"Ansa": {"attack": rolls}}, encounter=encounter).of(affray.Rolled)
        for rolls in ([20, 20, 1], [1, 1, 20])
    )
    saves = [
        sum(each.who == "brand" and each.round for each in rolls) for rolls in (pincers, sting)
    ]
    assert saves == [0, 1]


def test_each_creature_holds_by_its_own_morale():
    kinds = [{"morale": 6}, {"morale": 9}, {}, {"morale": 2, "traits": ["fearless"]}, {}]
    reds = [
        {"name": f"R{n}", "side": "red", "tactic": "defensive"} | k for n, k in enumerate(kinds)
    ]
    encounter = {"distance": 100, "combatants": [*reds, {"name": "B", "side": "blue"}]}
    shock = {"correct": {"R4": {"standing": "no"}}, "red": {"morale": [4, 5]}}
    assert [each.who for each in scripted("d3+morale", shock, encounter=encounter).of(Fled)] == [
        "r0",
        "r2",
    ]


def test_one_part_is_shown_with_its_subject_and_a_patch(cli):
    said = cli("rules", "d3", "attack bonus").out
    assert all(word in said for word in ("Attack", "'rear flank'", "strength", "@rules.modifier"))
    assert "did you mean 'deal_damage'" in cli("rules", "d3", "deal_damge").err


def test_one_who_hurried_in_versus_is_not_offered_a_house_rules_attack(house_rule):
    body = """
        @rules.action(TURN, attack=True, advised=lambda view: True)
        def spit(fight, act):
            fight.note(act.actor, "Spits.")
    """
    spec = f"versus+{house_rule('spit', body)}"
    story = affray.run(duel(SWORD, SWORD, distance=40, max_rounds=3), spec, seed=1)
    hurried = {(e.who, e.round) for e in story.events if type(e).__name__ == "Hurried"}
    spat = {(e.who, e.round) for e in story.of(Noted) if e.text == "Spits."}
    assert hurried and spat and not hurried & spat


def test_a_counter_named_like_a_function_is_refused_with_both(house_rule):
    rule = house_rule("clash", "rules.counter('rage')\n@rules.phase()\ndef rage(fight): pass")
    with pytest.raises(PluginError, match="as counter and as function"):
        affray.outline(f"d3+{rule}")


@pytest.mark.parametrize("rule", ["splintered-shields", "crits"])
def test_a_rule_that_stops_or_multiplies_harm_is_seen_to_make_a_difference(rule):
    found = affray.compare("bridge", ["bx", f"bx+{rule}"], fights=10, seed=1)
    assert [each for each in found.warnings if "never made a difference" in each] == []
