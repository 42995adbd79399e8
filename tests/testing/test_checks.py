"""`check`, against plugins that have each fault, and against those that ship."""

import pytest

from affray.testing import check, checks
from support import HOUSE_RULES, SKIRMISH, WITH_ALL_HOUSE_RULES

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
    report = check(f"{SKIRMISH}+{house_rule('bad', PHASE + 'while True: pass')}", fights=1)
    assert [(each.plugin, each.kind) for each in report.findings] == [("bad", "endless")]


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
    assert check(spec.replace("traits", "traits(deadly=no)"), fights=12).findings == ()
