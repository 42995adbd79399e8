import csv
import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from affray.cli.app import COMMANDS
from support import RULESETS, command, duel, in_a_process

NAMES = list(COMMANDS)


@pytest.fixture
def log(cli):
    assert cli("run", "bridge", "--seed", 3, "--log", "log").status == 0
    return "log"


@pytest.mark.parametrize("name", NAMES)
def test_every_command_has_help_with_an_example(cli, name):
    assert re.search(rf"Example: .*affray {name}", cli(name, "--help").out)


def test_the_shell_completes_commands_and_flags(cli, write):
    write("complete.sh", cli("completion", "bash").out)
    script = """source complete.sh; f=$(complete -p affray | grep -o '_[a-z_]*' | head -1)
        COMP_WORDS=(affray sw); COMP_CWORD=1; $f; echo "${COMPREPLY[@]}"
        COMP_WORDS=(affray compare --prec); COMP_CWORD=2; $f; echo "${COMPREPLY[@]}" """
    done = subprocess.run(["bash", "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["sweep", "--precision"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "nowhere.toml"], "nowhere.toml: no such file"),
        (["run", "bridge", "--rules", "dd3"], "unknown rule set 'dd3'; did you mean 'd3'?"),
        (["run", "typo.json"], "unknown key 'distanse'; did you mean 'distance'?"),
        (
            ["run", "bridge", "--log", "log"],
            "log: already exists; name another file, or add --force",
        ),
        (["run", "bridge", "--log", "no/folder"], "there is no folder no"),
        (["run", "bridge", "--seed", "1.5"], "expected a whole number"),
        (["run", "bridge", "--sed", "1"], "--seed"),
        (["run", "."], "cannot read it"),
        (["run", "log"], "is a log"),
        (["replay", "typo.json"], "not the header of an Affray log"),
        (["replay", "log", "--round", 99], "has no round 99"),
        (["replay", "log", "--as", "Aldar"], "did you mean 'aldra'?"),
        (["replay", "log", "--html", "log"], "already uses that file"),
        (["compare", "bridge", "--csv", "log"], "is the log of a fight"),
        (["compare", "bridge", "--fights", 0], "fights must be from 1"),
        (["compare", "bridge", "--workers", 0], "workers must be from 1"),
        (["compare", "bridge", "--fights", 9, "--precision", 1], "not both"),
        (["play", "bridge"], "add --log FILE"),
        (["play", "bridge", "--log", "new", "--control", "prty"], "did you mean 'party'?"),
    ],
)
def test_bad_input_gets_one_short_line_and_status_2(cli, write, log, arguments, message):
    write("typo.json", json.dumps(duel(distanse=10)))
    before = Path(log).read_bytes()
    ran = cli(*arguments)
    assert (ran.status, ran.out, len(ran.err.splitlines())) == (2, "", 1)
    assert message in ran.err
    assert Path(log).read_bytes() == before


def test_verbose_adds_diagnostics_and_the_traceback_on_stderr(cli):
    ran = cli("run", "bridge", "--seed", 1, "--json", "-v")
    assert re.search(r"fighting .*seed=1 fight=0 plugin=d3", ran.err)
    assert ran.json["seed"] == 1
    assert "Traceback" in cli("-v", "run", "nowhere").err
    assert cli("run", "bridge").err == ""


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("flags", [[], ["--json"], ["--explain", "--map"]])
def test_replay_prints_what_run_did(cli, rules, flags):
    ran = cli("run", "bridge", "--rules", rules, "--log", "log", "--seed", 2, *flags)
    assert cli("replay", "log", *flags).out == ran.out


def test_a_seed_is_chosen_and_shown(cli):
    first = cli("run", "bridge").out
    assert cli("run", "bridge", "--seed", re.search(r"seed (\d+)", first)[1]).out == first


def test_explain_shows_each_term_and_its_rule(cli, log):
    assert re.search(r"\+2 +charging.*\[d3\.\w+\]", cli("replay", log, "--explain").out)


def test_a_combatants_replay_has_no_seed_and_no_secret_of_anothers(cli):
    cli("run", "bridge", "--rules", "versus", "--seed", 98765, "--log", "log")
    told = cli("replay", "log", "--as", "aldra", "--explain").out
    assert set(re.findall(r"(\w+) holds [2-9TJQKA][shdc]", told)) == {"Aldra"}
    assert "98765" not in told + cli("replay", "log", "--as", "aldra", "--json").out


def test_replay_up_to_a_round(cli, log):
    assert (
        cli("replay", log, "--round", 1, "--json").json["rounds"],
        "Round 2" in cli("replay", log, "--round", 1).out,
    ) == (1, False)


def test_replay_steps_on_a_key_press_and_draws_maps(log):
    pexpect = pytest.importorskip("pexpect")
    program, *arguments = command("replay", log, "--step")
    terminal = pexpect.spawn(program, arguments, encoding="utf-8", timeout=60)
    for key, expected, not_yet in (("x", "###", "Round 1"), ("q", "Round 1", "Round 2")):
        terminal.expect("Any key")
        assert (expected in terminal.before, not_yet in terminal.before) == (True, False)
        terminal.send(key)
    terminal.expect(pexpect.EOF)
    assert "Round 2" not in terminal.before


def test_a_terminal_gets_a_progress_bar_with_the_time_left():
    pexpect = pytest.importorskip("pexpect")
    program, *arguments = command("compare", "bridge", "--rules", "d3", "--fights", 10**6)
    environment = os.environ | {"TERM": "xterm"}
    terminal = pexpect.spawn(program, arguments, encoding="utf-8", timeout=60, env=environment)
    terminal.expect(r"/1,000,000 fights, .*\d:\d\d.* left")
    terminal.sendintr()
    terminal.expect("PARTIAL")
    terminal.expect(pexpect.EOF)
    assert terminal.wait() == 130


def test_a_plugins_own_warning_keeps_its_file_and_kind(house_rule):
    rule = house_rule("fussy", "__import__('warnings').warn('mind the gap')")
    ran = in_a_process("run", "duel", "--rules", f"d3+{rule}", text=True)
    assert re.search(r"fussy.py:\d+: UserWarning: mind the gap", ran.stderr)


def test_an_encounter_can_come_down_a_pipe():
    encounter = 'combatants = [{name = "Ansa", side = "red"}, {name = "Brand", side = "blue"}]'
    ran = in_a_process("run", "/dev/stdin", input=encounter, text=True)
    assert (ran.returncode, "red: Ansa" in ran.stdout) == (0, True)


def test_verify_exits_1_and_names_the_event(cli, log):
    assert cli("verify", log).out.startswith("OK")
    Path(log).write_text(Path(log).read_text().replace('"number":2', '"number":3'))
    ran = cli("verify", log)
    assert (ran.status, "number is 3, and should be 2" in ran.out) == (1, True)


@pytest.mark.parametrize(
    "arguments",
    [
        ["sheet", "bridge"],
        ["rules"],
        ["rules", "d3+crits"],
        ["verify", "log"],
        ["odds", "log", "--round", 1, "--fights", 10],
        ["whatif", "log", "--rules", "d3+exploding-damage+crits"],
        ["sweep", "bridge", "--vary", "orc.count=1..2", "--fights", 5],
        ["play", "log"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_every_command_speaks_plainly_or_in_one_json_document(cli, log, arguments):
    plain = cli(*arguments)
    assert (plain.status, plain.err, plain.out.startswith("{")) == (0, "", False)
    assert isinstance(cli(*arguments, "--json").json, dict)


def test_rules_shows_each_patch_with_its_owner_under_its_step(cli):
    tree = cli("rules", "d3+exploding-damage").out
    assert re.search(
        r"d3\.weapon_dice +step.*\n.*exploding-damage\.\w+ +wrap by exploding-damage", tree
    )


HOSTILE = ["[bold]x[/]", "=1+1", "\x1b[2Jx", "<script>", "{who}", ":smile:"]


@pytest.mark.parametrize("name", HOSTILE)
@pytest.mark.parametrize("rules", RULESETS)
def test_users_text_stays_text(cli, write, name, rules):
    write("f.json", json.dumps(duel({"name": name, "side": name}, name=name)))
    shown = name.replace("\x1b", "\\x1b")
    for arguments in (
        ["run", "--map", "--explain"],
        ["sheet"],
        ["compare", "--fights", 3, "--workers", 1, "--csv", "out.csv"],
    ):
        said = cli(arguments[0], "f.json", "--rules", rules, *arguments[1:]).out
        assert (shown in said, "\x1b" in said) == (True, False)
    side = next(csv.DictReader(Path("out.csv").read_text().splitlines()))["side"]
    assert side == ("'=1+1" if name == "=1+1" else shown)


def test_a_narrow_console_that_is_not_utf_8(write):
    write("f.json", json.dumps(duel({"name": "Zoë 龍"})))
    environment = {
        "PYTHONIOENCODING": "ascii",
        "COLUMNS": "50",
        "FORCE_COLOR": "1",
        "NO_COLOR": "1",
    }
    for arguments in (["compare", "f.json", "--fights", 20], ["rules", "d3"]):
        said = in_a_process(*arguments, env=environment, check=True).stdout.decode("ascii")
        assert not re.search(r"\x1b\[[\d;]*3\d", said)
        plain = re.sub(r"\x1b\[[\d;?]*\w", "", said).replace("\\xeb", "e").replace("\\u9f8d", "xx")
        assert max(map(len, plain.splitlines())) <= 50


def test_a_closed_pipe_ends_quietly():
    with subprocess.Popen(
        command("run", "bridge", "--explain"), stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)
