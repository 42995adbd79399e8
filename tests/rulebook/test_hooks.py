"""Listeners behave as pluggy and their annotations say, and plugins may use all of msgspec."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import affray
from affray import InputError, PluginError
from affray.rulebook.plugins.loader import Plugins
from affray.rulebook.plugins.sources import resolve_spec
from support import SKIRMISH, duel


@pytest.fixture
def heard(write, capsys):
    """What plugins made of these sources print in a fight. It must be the same in its replay."""

    def heard(*sources):
        files = [
            write(f"ear{index}.py", f"from affray import *\n{source}")
            for index, source in enumerate(sources)
        ]
        affray.run(duel(), "+".join(["d3", *files]), seed=1, log="log", force=True)
        live = capsys.readouterr().out.split()
        affray.replay("log", plugins=files)
        assert capsys.readouterr().out.split() == live
        return live

    return heard


def listener(word, marks="", hook="affray_observe_event"):
    return f"@hookimpl({marks})\ndef {hook}(event: Fell): print({word!r})"


@pytest.mark.parametrize("hook", ["affray_observe_event", "affray_apply_event"])
def test_the_spec_gives_the_order_unless_pluggy_is_told_otherwise(heard, hook):
    wrapper = (
        f"@hookimpl(wrapper=True)\ndef {hook}(event: Fell):\n"
        "    print('in')\n    yield\n    print('out')"
    )
    plugins = [listener("a", "", hook), listener("b", "", hook), wrapper]
    plugins.append(listener("first", "tryfirst=True", hook))
    assert heard(*plugins) == ["in", "first", "a", "b", "out"]


def test_an_optional_hook_that_nobody_calls_is_no_fault(heard):
    optional = "\n@hookimpl(optionalhook=True)\ndef affray_hook_of_tomorrow(): pass"
    assert heard(listener("a") + optional) == ["a"]


def test_a_defaulted_argument_keeps_its_default(heard):
    assert heard("@hookimpl\ndef affray_observe_event(event: Fell, word='mine'): print(word)") == [
        "mine"
    ]


@pytest.mark.parametrize("annotation", ["Fell | None", "'Fell | None'", "Annotated[Fell, 1]"])
def test_an_annotation_filters_however_it_is_written(heard, annotation):
    source = f"@hookimpl\ndef affray_observe_event(event: {annotation}): print(event.type)"
    assert heard(f"from typing import Annotated\n{source}") == ["affray.fell"]


def test_one_plugin_may_listen_twice_for_different_events(heard):
    again = "\n@hookimpl(specname='affray_observe_event')\ndef end(event: FightEnded): print('z')"
    assert heard(listener("a") + again) == ["a", "z"]


def test_pluggys_trace_shows_the_calls(write, monkeypatch, capsys):
    monkeypatch.setenv("AFFRAY_TRACE_HOOKS", "1")
    affray.run(duel(), "d3+" + write("traced.py", "from affray import *\n" + listener("t")), seed=1)
    assert "affray_observe_event [hook]" in capsys.readouterr().err


def test_threads_that_load_one_loose_plugin_all_find_its_hooks(write):
    # Its code lets the other threads run before its hook exists, as a slow import would.
    source = "import time\ntime.sleep(0.2)\nfrom affray import *\n" + listener("slow")
    sources = resolve_spec("d3+" + write("slow.py", source))
    with ThreadPoolExecutor(4) as pool:
        loaded = list(pool.map(lambda _: Plugins(sources).by_name["slow"].module, range(4)))
    assert len(set(loaded)) == 1 and loaded[0] in sys.modules.values()


OPTIONS = """
    rules.option("reach", 1, kind=Annotated[int, Meta(gt=0, lt=9)])
    rules.option("mood", Mood.CALM)
    rules.option("when", None, kind=date)
"""
TYPES = """
    import enum
    from datetime import date
    from typing import Annotated
    from msgspec import Meta
    class Mood(enum.Enum):
        CALM = "calm"
        RED_MIST = "furious"
"""


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("reach=0", "must be above 0"),
        ("reach=9", "must be below 9"),
        ("mood=sad", "choose from calm, furious"),
        ("when=today", "a file or a rule spec cannot give"),
    ],
)
def test_every_constraint_on_an_option_is_checked(house_rule, setting, message):
    with pytest.raises(InputError, match=message):
        affray.outline(f"{SKIRMISH}+{house_rule('opts', OPTIONS, TYPES)}({setting})")


@pytest.mark.parametrize("typed", ["furious", "Red Mist"])
def test_an_enum_is_set_by_its_value_or_its_name(house_rule, typed):
    options = affray.outline(f"d3+{house_rule('opts', OPTIONS, TYPES)}(mood={typed})").options
    assert next(each.value for each in options if each.id == "opts.mood") == "furious"


def shouting(house_rule, settings):
    top = f"""
        from msgspec import field
        class Shouted(Event, tag="shout.shouted", {settings}):
            who: str
            how_loud: int = field(default=1, name="volume")
            times: int = 1
        @hookimpl
        def affray_register_events():
            return [Shouted]
    """
    body = """
        @rules.phase_per_combatant()
        def shout(fight, who):
            fight.emit(Shouted(who.id, 11))
    """
    return house_rule("shout", body, top)


def test_an_event_may_rename_fields_and_omit_defaults(house_rule, tmp_path):
    rule = shouting(house_rule, "omit_defaults=True")
    affray.run(duel(), f"d3+{rule}", seed=1, log="log")
    assert '"volume":11,"times":1' in (tmp_path / "log").read_text()
    assert affray.verify("log", plugins=[rule])


def test_an_event_that_would_be_logged_as_a_list_is_refused_at_load(house_rule):
    with pytest.raises(PluginError, match="cannot set array_like"):
        affray.outline(f"d3+{shouting(house_rule, 'array_like=True')}")


def test_an_order_that_names_no_rule_is_refused(house_rule):
    body = "@rules.phase()\ndef rest(fight): pass\nrules.in_order('reset')"
    with pytest.raises(PluginError, match="no such rule; did you mean 'rest'"):
        affray.outline(f"d3+{house_rule('typo', body)}")


@pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are evaluated at once")
def test_an_annotation_may_name_a_type_that_was_never_imported(heard):
    source = (
        "@hookimpl\ndef affray_observe_event(event: Fell, board: Unheard): print('a')\n"
        "@hookimpl\ndef affray_register_rules(rules):\n"
        "    @rules.phase()\n    def rest(fight: Unheard) -> Unheard: pass"
    )
    assert heard(source) == ["a"]
