"""`check`, against plugins that have each fault, and against those that ship."""

import subprocess
import sys

import pytest

from affray.testing import check, checks
from support import HOUSE_RULES, SKIRMISH, WITH_ALL_HOUSE_RULES

pytestmark = pytest.mark.slow

PHASE = "@rules.phase_per_combatant()\ndef rule(fight, who):\n    "
EVENT = """
SEEN = []

class Counted(Event, tag="bad.counted"):
    number: int

    def apply(self, state):
        state.put(Count(%s))

class Count(Slice):
    number: int = 0

@hookimpl
def affray_register_events():
    return [Counted]
"""
FAULTY = {
    "nondeterminism": (PHASE + "fight.note(who, str(random.random()))", "import random"),
    "leak": (PHASE + "SEEN.append(1); fight.note(who, str(len(SEEN)))", "SEEN = []"),
    "replay": (PHASE + "SEEN[:] = [fight.round]; fight.emit(Counted(1))", EVENT % "SEEN[0]"),
    "unloggable": (PHASE + "fight.emit(Counted(4 / 2))", EVENT % "self.number"),
    "unlogged": (
        "@rules.on(Fell)\ndef rule(fight, event):\n    fight.emit(Counted(event.seq))",
        EVENT % "self.number",
    ),
    "endless": ("rules.disable('wound')", ""),
    "unused": (
        "@rules.action('turn', legal=lambda fight, who: False)\ndef rule(fight, act): pass",
        "",
    ),
    "crash": (PHASE + "who.health = 1", ""),
}


@pytest.mark.parametrize("kind", FAULTY)
def test_each_fault_is_found_and_laid_at_the_right_door(house_rule, kind):
    good, fine = (
        house_rule(name, PHASE + "fight.roll(who, 'd6', 'luck')") for name in ("good", "fine")
    )
    report = check(f"{SKIRMISH}+{good}+{house_rule('bad', *FAULTY[kind])}+{fine}", fights=3)
    assert not report
    assert [(each.plugin, each.kind) for each in report.findings] == [("bad", kind)]


def test_the_order_of_a_set_is_nondeterminism_too(house_rule):
    bad = house_rule("bad", PHASE + "fight.note(who, ''.join(set('abcdefgh')))")
    assert [each.kind for each in check(f"{SKIRMISH}+{bad}", fights=2).findings] == [
        "nondeterminism"
    ]


def test_a_rule_stuck_in_a_loop_is_stopped(house_rule, monkeypatch):
    monkeypatch.setattr(checks, "_SECONDS_PER_FIGHT", 3)
    told = []
    spec = f"{SKIRMISH}+{house_rule('bad', PHASE + 'while True: pass')}"
    report = check(spec, fights=1, progress=lambda *news: told.append(news))
    assert [(each.plugin, each.kind) for each in report.findings] == [("bad", "endless")]
    assert report.findings[0].message.endswith("(bad.py, line 7)")
    assert told.count((0, 2)) > 1  # It spoke while it waited.


@pytest.mark.parametrize("kind", [*FAULTY, None])
def test_without_processes_it_finds_the_same_and_says_what_it_could_not_test(
    house_rule, monkeypatch, kind
):
    monkeypatch.setattr(checks, "_CAN_START_PROCESSES", False)
    monkeypatch.delattr("subprocess.Popen")
    rule = house_rule("bad", *FAULTY.get(kind, [PHASE + "fight.roll(who, 'd6', 'luck')"]))
    report = check(f"{SKIRMISH}+{rule}", fights=3)
    assert bool(report) is (kind is None)
    assert [each.kind for each in report.findings] == [*filter(None, [kind]), "untested"]


def test_progress_counts_each_playing_of_each_fight():
    told = []
    check(SKIRMISH, fights=3, progress=lambda *news: told.append(news))
    assert (told == sorted(told), told[-1]) == (True, (6, 6))


def test_the_tools_import_without_pytest():
    program = "import sys; sys.modules['pytest'] = None; import affray.testing"
    subprocess.run([sys.executable, "-c", program], check=True)


def test_the_command_exits_1_on_a_fault_and_0_without(cli, house_rule):
    ran = cli("check", f"{SKIRMISH}+{house_rule('bad', *FAULTY['leak'])}", "--fights", 2)
    assert (ran.status, ran.out.startswith("bad: a fight depends on the fights before it")) == (
        1,
        True,
    )
    assert cli("check", SKIRMISH, "--fights", 2, "--json").json["ok"] is True


ALONE = [f"{ruleset}+{rule}" for ruleset, rules in HOUSE_RULES.items() for rule in rules]


@pytest.mark.parametrize("spec", ALONE + WITH_ALL_HOUSE_RULES)
def test_the_shipped_house_rules_pass_alone_and_together(spec):
    # Poison that kills outright would leave its lingering form unused.
    spec = spec.replace("traits", "traits(deadly=no)")
    # The house rule for morale stands down while bx makes checks of its own.
    findings = check(spec.replace("bx+", "bx(morale=no)+"), fights=12).findings
    # Generated fights have few special monsters. test_coverage.py holds each trait to a scenario.
    assert [each for each in findings if (each.plugin, each.kind) != ("traits", "unused")] == []
