"""A plugin that is wrong gets an error that names it."""

import sys
from importlib import invalidate_caches

import pytest

import affray
from affray.rulebook.plugins.sources import _entry_points, installed
from support import SKIRMISH, duel


def failure(*plugins):
    with pytest.raises(affray.PluginError) as raised:
        affray.run(duel(), "+".join([SKIRMISH, *plugins]), seed=1)
    return str(raised.value)


PHASE = "@rules.phase()\ndef rule(fight):\n    "
EVENT = """
    class Counted(Event, tag="bad.counted"):
        number: int

    @hookimpl
    def affray_register_events():
        return [Counted]
"""


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (
            PHASE + "fight.standing[0].health = 99",
            "bad (bad.py, line 7) failed in fight 0 of seed 1: a rule cannot assign",
        ),
        (PHASE + "fight.round = 9", "has no setter"),
        (PHASE + "1 / 0", "bad (bad.py, line 7) failed in fight 0 of seed 1: ZeroDivisionError"),
        (PHASE + "fight.roll(GM, '1d0', 'x')", "cannot read '1d0' as dice"),
        (PHASE + "fight.emit(type('Odd', (Event,), {})())", "Odd is not registered"),
        (PHASE + "fight.ask(GM, Choice('Which?', []))", "'which' has no legal answer"),
        (PHASE + "fight.emit(Fell(fight.standing[0]))", "give Fell the who's .id"),
        (PHASE + "fight.get(Slice, fight.standing[0])", "such as a combatant's .id"),
        (PHASE + "fight.option('bonus')", "pass what `rules.option` returned"),
        (PHASE + "-rules.option('bonus', 1)", "read an option with fight.option(...)"),
        (
            "@rules.action('turn', advised=lambda fight, who: 1)\ndef rule(fight, act): pass",
            "bad.rule's `advised` must take the arguments (view)",
        ),
        ("@rules.phase\ndef rule(fight): pass", "needs brackets"),
        (
            "@rules.wrap('wund')\ndef rule(fight, blow, proceed): pass",
            "unknown step or phase 'skirmish.wund'; did you mean 'skirmish.wound'?",
        ),
        (
            "@rules.wrap('wound')\ndef rule(fight, blow): pass",
            "bad.rule must take the arguments (fight, subject, proceed)",
        ),
        (
            "@rules.wrap('hits')\ndef rule(fight, blow, proceed): proceed(fight, blow)",
            "write `return proceed(...)`",
        ),
        ("@rules.modifier('damage')\ndef rule(fight, blow): return 2", "returned 2, not a term"),
        ("rules.disable('hits')", "has a result, so replace it"),
        (f"{PHASE}pass\n{PHASE}pass", "bad declares bad.rule twice"),
        (
            "@rules.action('turn')\ndef pray(fight, act): pass",
            "skirmish and bad both have an action called pray",
        ),
        (
            "@rules.opening()\ndef rule(fight): fight.roll(GM, 'd6', 'x')",
            "cannot ask, roll or draw",
        ),
        (
            "@rules.tactic('standard', 'turn')\ndef rule(view, question): return 'dance'",
            "answered 'dance' to 'turn'",
        ),
        ("if", "bad (bad.py, line 5) failed while loading: SyntaxError"),
    ],
)
def test_a_faulty_rule(house_rule, body, message):
    said = failure(house_rule("bad", body))
    assert message in said
    assert "bad" in said.partition(":")[0] or "tactic" in said


@pytest.mark.parametrize(
    ("top", "number", "message"),
    [
        (EVENT, "4 / 2", "Counted would not survive the log"),
        (EVENT, "True", "Counted would not survive the log"),
        (EVENT.replace(', tag="bad.counted"', ""), "1", "needs a lasting name"),
        (
            EVENT.replace("bad.counted", "skirmish.hurt"),
            "1",
            "skirmish and bad both have an event tagged",
        ),
        (EVENT.replace("number: int", "seq: int"), "1", "every event has a field 'seq'"),
    ],
)
def test_a_faulty_event(house_rule, top, number, message):
    assert message in failure(house_rule("bad", f"{PHASE}fight.emit(Counted({number}))", top))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (
            "@hookimpl\ndef affray_register_rule(rules): pass",
            "affray_register_rule is not a hook; did you mean 'affray_register_rules'?",
        ),
        ("@hookimpl\ndef afray_observe_event(event): pass", "did you mean 'affray_observe_event'?"),
        ("def affray_observe_event(event): pass", "affray_observe_event needs @hookimpl"),
        ("@hookimpl\ndef affray_observe_event(happening): pass", "happening"),
        ("", "implements no hook"),
    ],
)
def test_a_faulty_hook(write, source, message):
    said = failure(write("bad.py", f"from affray import hookimpl\n{source}"))
    assert said.startswith("bad")
    assert message in said


@pytest.mark.parametrize(
    ("one", "two", "message"),
    [
        ("replace('hits')", "replace('hits')", "one and two both replace or disable skirmish.hits"),
        (
            "after('hits', after='two')",
            "after('hits', after='one')",
            "in a cycle: two.rule, one.rule",
        ),
        ("phase(after='two.rule')", "phase(after='one.rule')", "in a cycle: two.rule, one.rule"),
    ],
)
def test_a_clash_names_both_plugins(house_rule, one, two, message):
    plugins = [
        house_rule(name, f"@rules.{how}\ndef rule(*_): pass")
        for name, how in (("one", one), ("two", two))
    ]
    assert message in failure(*plugins)


def test_two_rules_cannot_set_one_option(write):
    plugins = [write(f"{name}.toml", "options.needed = 3") for name in ("one", "two")]
    assert "one and two both set skirmish.needed" in failure(*plugins)


@pytest.mark.parametrize(
    "patch",
    [
        "after('swing')\ndef riposte(fight, blow):",
        "wrap('swing')\ndef riposte(fight, blow, proceed):\n    proceed(fight, blow)",
    ],
)
def test_endless_ripostes_stop_at_the_depth_limit_which_names_the_rule(house_rule, patch):
    body = (
        "rules.set_option('needed', 7)\n"
        f"@rules.{patch}\n"
        "    swing = next(step for step in fight._steps if step.name == 'swing')\n"
        "    fight.run(swing, blow.replace(actor=blow.target, target=blow.actor))"
    )
    assert "bad.riposte keeps setting itself off: it reached the depth limit of 20" in failure(
        house_rule("bad", body)
    )


@pytest.fixture
def broken_install(write, tmp_path, monkeypatch):
    (tmp_path / "broken-1.dist-info").mkdir()
    write("broken-1.dist-info/METADATA", "Name: broken\nVersion: 1")
    points = (
        "[affray.rulesets]\nbroken = broken_plugin\n[affray.house_rules]\ncracked = broken_plugin"
    )
    write("broken-1.dist-info/entry_points.txt", points)
    write("broken_plugin.py", "import a_library_that_is_missing")
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    invalidate_caches()
    _entry_points.cache_clear()
    installed.cache_clear()
    yield
    _entry_points.cache_clear()
    installed.cache_clear()


def test_an_installed_plugin_that_will_not_import_harms_only_what_names_it(broken_install, cli):
    assert cli("run", "bridge").status == 0
    assert "a_library_that_is_missing" in cli("rules").out
    compared = cli("compare", "bridge", "--fights", 2, "--workers", 1, "--json").json
    assert [result["rules"] for result in compared["results"]] == [
        "d3",
        "melee-phase",
        "versus",
        "bx",
    ]
    assert "would not load" in compared["left_out"]["broken"]
    named = cli("run", "bridge", "--rules", "d3+cracked")
    assert (named.status, "cracked would not load" in named.err) == (2, True)
