"""One house rule with health, conditions, counters or arrivals works in every rule set."""

import re

import pytest

import affray
from affray import Afflicted, Counted, Declared, Fell, Joined, Moved, Noted, Relieved
from affray.testing import check, generate_encounter
from support import ROOT, RULESETS, duel

pytestmark = pytest.mark.parametrize("rules", RULESETS)
SWORD = {"weapon": "long sword", "tactic": "aggressive"}
IDLE = {"tactic": "defensive"}
RECIPES = dict(
    re.findall(r"```python file=(\S+)\n(.*?)```", (ROOT / "docs/recipes.md").read_text(), re.S)
)


def at_the_start(house_rule, action, declared=""):
    """A rule that does something to Ansa before round 1."""
    body = (
        f"{declared}\n@rules.opening()\ndef begin(fight):\n    ansa = fight['ansa']\n    {action}"
    )
    return house_rule("begin", body)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["venom.py", "salve.py", "stun.py"])
def test_poison_a_potion_and_a_stun_are_short_and_pass_check(rules, name, write):
    assert len([line for line in RECIPES[name].splitlines() if line.strip()]) <= 15
    report = check(f"{rules}+{write(name, RECIPES[name])}", fights=30)
    assert report.findings == ()


def test_hurt_lowers_health_heal_restores_it_and_enough_fells(rules, house_rule):
    body = """
        @rules.phase()
        def torment(fight):
            ansa = fight["ansa"]
            for change in (lambda: None, lambda: fight.hurt(ansa, 4), lambda: fight.heal(ansa, 99)):
                change()
                fight.note(ansa, f"health {fight.health(ansa)}")
            fight.hurt(ansa, 99)
    """
    story = affray.run(duel(IDLE, IDLE, distance=200), f"{rules}+{house_rule('t', body)}", seed=1)
    notes = [each.text for each in story.of(Noted) if each.text.startswith("health")]
    fresh, hurt, healed = (float(each.split()[1]) for each in notes)
    assert fresh == healed == 1 and 0 < hurt < 1
    assert (story.winner, story.rounds) == ("blue", 1)


def test_a_master_saves_more_often_than_a_novice(rules, house_rule):
    body = """
        @rules.phase_per_combatant()
        def resist(fight, who):
            fight.note(who, str(sum(fight.saves(who, "poison") for _ in range(300))))
    """
    encounter = duel(
        IDLE | {"skill": "novice"}, IDLE | {"skill": "master"}, distance=200, max_rounds=1
    )
    story = affray.run(encounter, f"{rules}+{house_rule('t', body)}", seed=1)
    novice, master = (int(each.text) for each in story.of(Noted) if each.text.isdigit())
    assert 0 < novice < master < 300


def test_a_condition_works_in_each_later_round_and_then_ends(rules, house_rule):
    declared = "sore = rules.condition('sore', each_round=lambda f, who: f.note(who, 'Ouch.'))"
    rule = at_the_start(house_rule, "fight.afflict(ansa, sore, 2)", declared)
    story = affray.run(duel(IDLE, IDLE, distance=200, max_rounds=4), f"{rules}+{rule}", seed=1)
    assert [each.round for each in story.of(Noted) if each.text == "Ouch."] == [1, 2]
    assert [(each.round, each.text) for each in story.of(Afflicted | Relieved)] == [
        (0, "Ansa is sore for 2 rounds."),
        (2, "Ansa is no longer sore."),
    ]
    assert affray.verify(story)


@pytest.mark.parametrize("effect", ["cannot_act", "helpless"])
def test_one_who_cannot_act_never_hits_moves_or_drinks(rules, effect, house_rule):
    body = f"""
        out = rules.condition("out", {effect}=True)
        @rules.opening()
        def knock_out(fight):
            for who in fight.members("red"):
                fight.afflict(who, out)
        @rules.on_hit()
        def tell(fight, hit):
            fight.note(hit.actor, "A hit.")
    """
    spec, hitters = f"{rules}+potions+{house_rule('out', body)}", set()
    for seed in range(12):
        story = affray.run(generate_encounter(seed) | {"max_rounds": 6}, spec, seed=seed)
        deeds = [*story.of(Moved | Counted), *(e for e in story.of(Noted) if e.text == "A hit.")]
        hitters |= {story.board[each.who].side for each in deeds}
    assert hitters == {"blue"}


def test_one_who_cannot_move_stays_put_and_still_fights(rules, house_rule):
    declared = "stuck = rules.condition('stuck', cannot_move=True)"
    rule = at_the_start(house_rule, "fight.afflict(ansa, stuck)", declared)
    encounter = duel(SWORD | {"tactic": "random"}, SWORD, distance=20)
    stories = [affray.run(encounter, f"{rules}+{rule}", seed=seed) for seed in range(25)]
    assert {each.who for story in stories for each in story.of(Moved)} == {"brand"}
    assert any(story.winner == "red" for story in stories)


def test_the_helpless_are_quicker_to_fell_than_the_merely_stunned(rules, house_rule):
    def rounds(effect):
        declared = f"out = rules.condition('out', {effect}=True)"
        rule = at_the_start(house_rule, "fight.afflict(ansa, out)", declared)
        encounter = duel({"skill": "veteran", "armor": "chain mail", "shield": True}, SWORD)
        found = affray.compare(encounter, f"{rules}+{rule}", fights=60, seed=1, workers=1)
        return found.results[0].length.mean

    assert rounds("helpless") < rounds("cannot_act")


@pytest.mark.slow
def test_a_fight_waits_for_those_still_to_come(rules, tmp_path):
    encounter = duel(SWORD | {"skill": "master"}, IDLE | {"hp": 1})
    latecomer = {"name": "Cass", "side": "blue", "skill": "master", "arrives": 15}
    encounter["combatants"].append(latecomer | SWORD)
    story = affray.run(encounter, rules, seed=1, log=tmp_path / "log")
    assert story.of(Fell)[0].round < 15
    assert [(each.who, each.round) for each in story.of(Joined)][-1] == ("cass", 15)
    assert story.outcome != "unfinished" and len(story.of(Fell)) > 1
    assert any(each.who == "cass" for each in story.of(Declared))
    assert affray.verify(tmp_path / "log")
    assert affray.replay(tmp_path / "log", viewer="Cass").winner == story.winner
    assert affray.odds(story, round=14, fights=40).wins["blue"] > 0
    assert "Cass" in affray.to_html(story)


def test_a_side_may_be_all_arrivals(rules):
    story = affray.run(duel(SWORD, SWORD | {"arrives": 3}), rules, seed=1)
    assert story.rounds >= 3 and story.outcome != "unfinished"


def test_someone_brought_in_is_like_any_other(rules, house_rule):
    body = """
        @rules.phase()
        def summon(fight):
            if fight.round == 1:
                fight.bring_in("wolf", "red")
                fight.bring_in("Brand", "blue")
        @rules.on(Joined)
        def greet(fight, event):
            fight.note(fight[event.who], f"Welcome, {event.name}.")
    """
    spec = f"{rules}+{house_rule('summon', body)}"
    encounter = duel(SWORD, SWORD, distance=100)
    compared = affray.compare(encounter, [rules, spec], fights=12, seed=1, workers=1)
    assert [each.id for each in compared.combatants] == ["ansa", "brand", "wolf", "brand-2"]
    assert compared.results[1].fallen["brand-2"].estimate > 0
    fight = affray.play(encounter, spec, seed=1)
    while fight.story.rounds < 2:
        fight.answer()
    fight.correct("Wolf", "standing", "no")
    assert not fight.story["Wolf"].standing
    assert "Welcome, Brand 2." in [each.text for each in fight.story.events]


@pytest.mark.parametrize(
    ("trait", "rule"),
    [("regenerates 3", "regenerate"), ("poison", "envenom"), ("paralysis", "paralyse")],
)
@pytest.mark.slow
def test_a_trait_is_played_unasked_and_helps(rules, trait, rule):
    def result(traits):
        beast = {"hd": 3, "hp": 20, "armor": "none", "attacks": "bite (1d6)", "traits": traits}
        encounter = duel(beast, {"skill": "veteran", "weapon": "long sword"})
        return affray.compare(encounter, rules, fights=150, seed=1, workers=1)

    without, played = result([]), result([trait])
    assert played.warnings == ()
    assert played.results[0].house_rules["traits"][f"traits.{rule}"] > 0
    assert played.results[0].wins["red"] > without.results[0].wins["red"]


def test_the_pursued_leave_by_the_rule_sets_own_way(rules):
    encounter = duel(SWORD | {"count": 3}, SWORD | {"count": 3})
    rules = "bx(morale=no)" if rules == "bx" else rules  # Nobody checks under two rules.
    stories = [
        affray.run(encounter, f"{rules}+morale(nerve=0, pursued=yes)", seed=s) for s in range(8)
    ]
    assert any(each.fled for story in stories for each in story.board.combatants)
    assert all(map(affray.verify, stories))


@pytest.mark.slow
def test_a_values_tags_are_all_declared(rules):
    outline = affray.outline(rules)
    declared = {
        part.id: affray.describe(rules, part.id).tags
        for node in (*outline.round, *outline.others)
        for part in walk(node)
        if part.kind == "modifier"
    }
    seen = set()
    for seed in range(25):
        for event in affray.run(
            generate_encounter(seed) | {"max_rounds": 8}, rules, seed=seed
        ).events:
            sums = [getattr(event, name) for name in event.__struct_fields__]
            terms = [term for each in sums if isinstance(each, affray.Sum) for term in each.terms]
            seen |= {(term.rule, tag) for term in terms for tag in term.tags if term.rule}
    assert seen
    assert [(rule, tag) for rule, tag in seen if tag not in declared[rule]] == []


def walk(node):
    yield node
    for child in node.children:
        yield from walk(child)


def test_every_example_patch_loads(rules, write):
    outline = affray.outline(rules)
    nodes = {node.kind: node.id for top in outline.round for node in walk(top)}
    nodes.pop("opening", None)
    for name in [*nodes.values(), outline.options[0].id, outline.tables[0].id, outline.events[0]]:
        example = write("example.py", affray.describe(rules, name).example)
        assert affray.run(duel(max_rounds=1), f"{rules}+{example}", seed=1).rounds == 1


def test_a_legal_action_is_not_offered_without_a_target(rules, house_rule):
    body = """
        @rules.action(
            TURN, legal=lambda f, who: True, targets=lambda f, who: [], advised=lambda view: True
        )
        def point(fight, act):
            fight.note(act.actor, "Pointed.")
    """
    story = affray.run(duel(SWORD, SWORD), f"{rules}+{house_rule('point', body)}", seed=1)
    assert story.outcome != "unfinished"
    assert "point" not in {each.answer for each in story.of(Declared)}


def test_those_brought_in_are_no_loss_to_their_side(rules, house_rule):
    body = """
        @rules.phase()
        def summon(fight):
            fight.hurt(fight.bring_in("wolf", "red"), 99)
    """
    spec = f"{rules}+{house_rule('summon', body)}"
    encounter = duel(IDLE, IDLE, distance=200, max_rounds=1)
    (result,) = affray.compare(encounter, spec, fights=2, seed=1, workers=1).results
    assert (result.fallen["wolf"].estimate, result.losses["red"].counts) == (1, {0: 2})
