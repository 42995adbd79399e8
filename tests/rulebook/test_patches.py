"""Each way of patching a rule set, and the order in which patches run."""

import pytest

import affray
from affray.testing import scripted
from support import SKIRMISH, duel

BOTH_HIT = {"Ansa": {"attack": 6, "damage": 2}, "Brand": {"attack": 6, "damage": 1}}
BOTH_MISS = {"Ansa": {"attack": 1}, "Brand": {"attack": 1}}


def under(*plugins):
    return "+".join([SKIRMISH, *plugins])


def healths(story):
    return story["Ansa"].health, story["Brand"].health


def notes(story):
    return [event.text for event in story.of(affray.Noted)]


@pytest.fixture
def brutal(house_rule):
    # A loose rule set cannot be imported, so the test reaches its value by id.
    body = (
        '@rules.modifier("skirmish.damage")\ndef brutal(fight, blow):\n    return plus(2, "brutal")'
    )
    return house_rule("brutal", body)


def test_a_modifier_adds_a_term_that_names_its_rule(brutal):
    story = scripted(under(brutal), BOTH_HIT)
    assert healths(story) == (6 - 3, 6 - 4)
    hurt = next(event for event in story.events if event.type == "skirmish.hurt")
    assert [(term.amount, term.rule) for term in hurt.damage.terms] == [
        (2, "skirmish.weapon"),
        (2, "brutal.brutal"),
    ]


def test_side_confines_a_rule_with_no_work_by_its_author(brutal):
    assert healths(scripted(under(f"{brutal}(side=Red)"), BOTH_HIT)) == (6 - 1, 6 - 4)


def test_side_goes_by_whom_a_step_is_about(house_rule):
    tough = house_rule("tough", 'rules.disable("skirmish.wound")')
    story = scripted(
        under(f"{tough}(side=red)"), {"Ansa": BOTH_HIT["Ansa"], "Brand": {"attack": 6}}
    )
    assert healths(story) == (6, 6 - 2)


def test_an_unknown_side_is_refused(brutal):
    with pytest.raises(affray.InputError, match="no side 'rde'; did you mean 'red'"):
        scripted(under(f"{brutal}(side=rde)"))


def test_a_replacement_runs_inside_the_wraps(house_rule):
    sure = house_rule("sure", '@rules.replace("hits")\ndef sure(fight, blow):\n    return True')
    body = (
        '@rules.wrap("hits")\ndef flip(fight, blow, proceed):\n    return not proceed(fight, blow)'
    )
    assert healths(scripted(under(sure), {"Ansa": {"damage": 4}, "Brand": {"damage": 3}})) == (3, 2)
    assert healths(scripted(under(house_rule("flip", body), sure))) == (6, 6)


def announcer(house_rule, name, decorator, arguments="fight, subject", then=""):
    body = f"@rules.{decorator}\ndef say({arguments}):\n    fight.note(GM, {name!r}); {then}"
    return house_rule(name, body)


@pytest.mark.parametrize(
    ("decorator", "arguments", "then"),
    [
        ('wrap("swing"%s)', "fight, blow, proceed", "proceed(fight, blow)"),
        ('after("swing"%s)', "fight, blow", ""),
        ('before("swing"%s)', "fight, blow", ""),
        ("on(Rolled%s)", "fight, event", ""),
    ],
)
def test_patches_run_in_the_order_of_the_spec_unless_they_say_otherwise(
    house_rule, decorator, arguments, then
):
    a, b = (announcer(house_rule, name, decorator % "", arguments, then) for name in "ab")
    first = announcer(house_rule, "first", decorator % ", before='a'", arguments, then)
    assert notes(scripted(under(a, b), BOTH_MISS))[:2] == ["a", "b"]
    assert notes(scripted(under(b, a), BOTH_MISS))[:2] == ["b", "a"]
    assert notes(scripted(under(a, first), BOTH_MISS))[:2] == ["first", "a"]


def test_phases_go_where_they_ask_and_otherwise_last(house_rule):
    plugins = [
        announcer(house_rule, "last", "phase()", "fight"),
        announcer(house_rule, "late", 'phase(after="act")', "fight"),
        announcer(house_rule, "earliest", 'phase(before="early.say")', "fight"),
        announcer(house_rule, "early", 'phase(before="act")', "fight"),
    ]
    phases = [node.plugin for node in affray.outline(under(*plugins)).round]
    assert phases == ["earliest", "early", "skirmish", "late", "last"]
    assert notes(scripted(under(*plugins), BOTH_MISS)) == ["earliest", "early", "late", "last"]


def test_a_triggers_events_name_the_trigger_and_the_event_that_set_it_off(house_rule):
    story = scripted(under(announcer(house_rule, "echo", "on(Rolled)")), BOTH_MISS)
    note = story.of(affray.Noted)[0]
    assert (note.rule, note.cause) == ("echo.say", story.of(affray.Rolled)[0].seq)


def test_a_roll_is_caused_by_the_declaration_behind_it():
    story = scripted(SKIRMISH, BOTH_MISS)
    assert [each.cause for each in story.of(affray.Rolled)] == [
        each.seq for each in story.of(affray.Declared)
    ]


@pytest.mark.parametrize(
    ("tactic", "attack", "used"),
    [
        ("standard", False, True),
        ("aggressive", False, False),
        ("aggressive", True, True),
        ("defensive", True, False),
    ],
)
def test_tactics_take_up_an_advised_action_that_suits_them(house_rule, tactic, attack, used):
    body = f"""
        @rules.action("turn", attack={attack}, advised=lambda view: True)
        def taunt(fight, act):
            fight.note(act.actor, "taunt")
    """
    story = scripted(under(house_rule("taunt", body)), encounter=duel(*[{"tactic": tactic}] * 2))
    assert notes(story) == ["taunt"] * 2 * used


def test_a_new_tactic_answers_what_it_likes_and_leaves_the_rest(house_rule):
    body = """
        @rules.tactic("bully", "target", like="aggressive")
        def weakest(view, question):
            return min(question.options, key=lambda foe: foe.health)
    """
    encounter = duel({"tactic": "bully"})
    encounter["combatants"].append({"name": "Runt", "side": "blue", "skirmish": {"health": 5}})
    story = scripted(under(house_rule("bully", body)), encounter=encounter)
    assert [each.answer for each in story.of(affray.Declared)][:2] == ["strike", "runt"]


def test_a_tactic_sees_its_own_secret_and_no_one_elses(house_rule):
    body = """
        @rules.tactic("seer", "look")
        def look(view, question):
            kind = next(iter(view._store.slices))
            seen = {key for key in ("ansa", "brand") if view.get(kind, key).card}
            return " ".join(sorted(seen | set(view.every(kind))))

        @rules.phase_per_combatant()
        def ask(fight, who):
            fight.note(who, fight.ask(who, Choice("Look", ["ansa", "brand", "ansa brand"])))
    """
    prayers = {"Ansa": {"turn": "pray"}, "Brand": {"turn": "pray"}}
    story = scripted(
        under(house_rule("seer", body)), prayers, encounter=duel(*[{"tactic": "seer"}] * 2)
    )
    assert notes(story) == ["ansa", "brand"]


def test_a_data_only_rule_sets_an_option_and_the_spec_has_the_last_word(write):
    easy = write("easy.toml", "[options]\nneeded = 1")
    ones = {"Ansa": {"attack": 1, "damage": 2}, "Brand": {"attack": 1, "damage": 1}}
    assert healths(scripted(under(easy), ones)) == (5, 4)
    assert healths(scripted(f"{SKIRMISH}(needed=2)+{easy}", BOTH_MISS)) == (6, 6)


def test_a_further_reducer_hears_only_the_events_that_it_names(house_rule):
    top = """
        class Rolls(Slice):
            count: int = 0

        @hookimpl
        def affray_apply_event(event: Rolled, state):
            state.put(Rolls(state.get(Rolls).count + 1))
    """
    body = "@rules.phase()\ndef tally(fight):\n    fight.note(GM, str(fight.get(Rolls).count))"
    assert notes(scripted(under(house_rule("tally", body, top)), BOTH_HIT, BOTH_MISS)) == ["4", "6"]


def test_table_cells_change_under_one_spec_and_no_other(house_rule):
    keen = house_rule("keen", "rules.set_cells('weapons', 'Dagger', damage='2d4')")
    sheets = affray.sheet(duel({"weapon": "dagger"}), [f"d3+{keen}", "d3"]).combatants[0].lines
    damage = [line.value for lines in sheets.values() for line in lines if line.name == "damage"]
    assert damage == ["2d4", "1d4"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "[tables.weapons.daggar]\ndamage = '1d6'",
            "line 1.*has no row 'daggar'; did you mean 'dagger'",
        ),
        ("[tables.weapons.dagger]\ndamge = '1d6'", "line 2.*did you mean 'damage'"),
        ("[tables.wepons.dagger]\ndamage = '1d6'", "did you mean 'd3.weapons'"),
        ("[option]\nfast_weapon = 'off'", "did you mean 'options'"),
    ],
)
def test_a_faulty_data_only_rule(write, text, message):
    with pytest.raises(affray.AffrayError, match=message):
        affray.outline(f"d3+{write('mine.toml', text)}")
