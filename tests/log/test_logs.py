"""Logs that are damaged, cut short, or outlive their plugins."""

import json
import warnings
from pathlib import Path

import pytest
from hypothesis import given, strategies as st

import affray
from support import FIXTURES, duel

CHEER = """
    from affray import Event, Rolled, hookimpl

    class Cheered(Event, tag="cheer.cheered"):
        who: str
        volume: int
        says = "{who} cheers."

    @hookimpl
    def affray_register_events():
        return [Cheered]

    @hookimpl
    def affray_register_rules(rules):
        @rules.phase_per_combatant()
        def cheer(fight, who):
            fight.emit(Cheered(who.id, 3))
"""
OBSERVER = """
    from affray import hookimpl

    @hookimpl
    def affray_observe_event(event):
        print("heard", event)
"""


@pytest.fixture
def log(write):
    affray.run(duel({"weapon": "mace"}, {"weapon": "spear"}), "d3", seed=2, log="fight.jsonl")
    return Path("fight.jsonl")


def edit(log, change):
    lines = log.read_bytes().splitlines(keepends=True)
    change(lines)
    log.write_bytes(b"".join(lines))


def texts(story):
    return [event.text for event in story.events]


def test_the_shape_of_a_log(log):
    header, *events = map(json.loads, log.read_text().splitlines())
    assert (header["format"], header["seed"], header["plugins"][0]["name"]) == (1, 2, "d3")
    assert header["encounter"]["combatants"][1]["weapon"] == "spear"
    assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
    assert {event["kind"] for event in events} == {"declaration", "resolution"}
    assert all(event["type"] and event["rule"] and event["text"] for event in events)
    assert events[-1]["outcome"] in ("win", "draw")


@pytest.mark.parametrize("seed", [10**30, -(10**30)])
def test_any_integer_is_a_seed(write, seed):
    affray.run(duel(), seed=seed, log="log")
    assert affray.replay("log").seed == seed
    assert affray.verify("log")


@pytest.mark.parametrize("rules", ["d3", "melee-phase", "versus", "bx"])
def test_an_observer_hears_the_same_live_and_in_replay(cli, write, rules):
    write("count.py", OBSERVER)
    live = cli(
        "run", "bridge", "--rules", f"{rules}+./count.py", "--log", "a", "--seed", 1, "--json"
    )
    replayed = cli("replay", "a", "--plugin", "./count.py", "--json")
    assert live.err.count("heard") == len(Path("a").read_text().splitlines()) - 1
    assert (replayed.out, replayed.err) == (live.out, live.err)
    cli("run", "bridge", "--rules", rules, "--log", "b", "--seed", 1)
    assert cli("replay", "b", "--plugin", "./count.py", "--json").err == live.err


def test_half_a_last_line_replays_the_whole_events_with_a_warning(log):
    whole = texts(affray.replay(log))
    log.write_bytes(log.read_bytes()[:-30])
    with pytest.warns(affray.AffrayWarning, match=f"line {len(whole) + 1}: the last line was cut"):
        assert texts(affray.replay(log)) == whole[:-1]
        verdict = affray.verify(log)
    assert (verdict.ok, verdict.seq) == (False, len(whole))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda lines: lines.insert(6, lines.pop(6)[:40] + b"\n"), "line 7: the line is damaged"),
        (
            lambda lines: lines.insert(6, b'{"type": "d3.nonsense", "seq": 6}\n'),
            "line 7: the line is damaged",
        ),
        (
            lambda lines: lines.pop(6),
            "line 7: expected event 6 and found event 7; a line is missing",
        ),
        (
            lambda lines: lines.insert(6, lines[5]),
            "line 7: expected event 6 and found event 5; a line is repeated",
        ),
        (lambda lines: lines.pop(0), "line 1: not the header"),
        (lambda lines: lines.clear(), "line 1: not the header"),
        (
            lambda lines: lines.insert(0, b'{"format": 2}\n'),
            "has format 2, and this Affray reads format 1",
        ),
    ],
)
@pytest.mark.parametrize("command", [affray.replay, affray.verify])
def test_damage_is_named_by_its_line(log, change, message, command):
    edit(log, change)
    with pytest.raises(affray.InputError, match=message):
        command(log)


def test_a_log_that_has_been_through_a_windows_editor(log):
    log.write_bytes(b"\xef\xbb\xbf" + log.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert affray.verify(log)


def test_a_seeded_roll_altered_consistently_still_fails(log):
    header, *events = map(json.loads, log.read_text().splitlines())
    roll = next(event for event in events if event["type"] == "affray.rolled")
    face = roll["total"] % 6 + 1
    roll.update(faces=[face], total=face, text=roll["text"][:-2] + f"{face}.")
    log.write_text("".join(json.dumps(line) + "\n" for line in [header, *events]))
    assert affray.verify(log).seq == roll["seq"]


def test_an_event_after_the_result_fails(log):
    last = json.loads(log.read_text().splitlines()[-1])
    log.write_text(log.read_text() + json.dumps(last | {"seq": last["seq"] + 1}) + "\n")
    assert affray.verify(log).seq == last["seq"] + 1


@pytest.fixture
def cheered(write):
    write("cheer.py", CHEER)
    return affray.run(duel(), "d3+./cheer.py", seed=2, log="cheered.jsonl")


def test_a_log_never_runs_a_loose_plugin_by_itself(cheered, write):
    write("cheer.py", "raise SystemExit('this file must not run')")
    with pytest.warns(affray.AffrayWarning, match="fought with cheer"):
        story = affray.replay("cheered.jsonl")
    assert (texts(story), story.to_json()) == (texts(cheered), cheered.to_json())
    story.save("copy.jsonl")
    assert Path("copy.jsonl").read_bytes() == Path("cheered.jsonl").read_bytes()
    with pytest.raises(affray.PluginError, match=r"fought with cheer.*--plugin 'cheer\.py'"):
        affray.verify("cheered.jsonl")


def test_a_log_outlives_an_uninstalled_rule_set(log):
    before = affray.replay(log)
    log.write_text(log.read_text().replace('"name":"d3"', '"name":"gone"'))
    with pytest.warns(affray.AffrayWarning, match="gone is not installed"):
        after = affray.replay(log)
    assert (texts(after), after.to_json()) == (texts(before), before.to_json())


@pytest.mark.parametrize(("old", "new"), [("who.id, 3", "who.id, 4"), ("volume", "loudness")])
def test_an_edited_plugin_replays_the_same_and_fails_verify(cheered, write, old, new):
    plugins = [write("cheer.py", CHEER.replace(old, new))]
    assert texts(affray.replay("cheered.jsonl", plugins=plugins)) == texts(cheered)
    verdict = affray.verify("cheered.jsonl", plugins=plugins)
    assert (verdict.ok, verdict.logged.type, verdict.changed) == (
        False,
        "cheer.cheered",
        ("cheer",),
    )


def test_a_log_carries_its_data_rules_and_tables(write):
    write("crits.csv", (FIXTURES / "tables" / "crits.csv").read_bytes())
    write("slow.toml", 'options.fast_weapon = "off"')
    affray.run("bridge", "d3+./slow.toml+crits(table=crits.csv)", seed=1, log="log")
    Path("crits.csv").unlink()
    Path("slow.toml").unlink()
    assert affray.verify("log").changed == ()
    assert affray.verify("log")


JUNK = st.sampled_from([None, -1, 10**6, "x", [], [1], {}, True, "ansa", "side:red", "affray.fell"])


@given(st.data())
def test_any_damaged_log_is_judged_or_gets_our_own_error(log, data):
    lines = [json.loads(line) for line in log.read_text().splitlines()]
    line = data.draw(
        st.sampled_from(
            [lines[0], lines[0]["encounter"], lines[0]["plugins"][0], *lines[1:9], *lines[-9:]]
        )
    )
    key = data.draw(st.sampled_from(sorted(line)))
    was, line[key] = line[key], data.draw(JUNK)
    Path("damaged").write_text("".join(json.dumps(each) + "\n" for each in lines))
    with warnings.catch_warnings(action="ignore"):
        try:
            affray.replay("damaged").to_json()
            verdict = affray.verify("damaged")
        except affray.AffrayError:
            return
    assert "seq" not in line or verdict.ok == (line[key] == was) or key == "given"
