"""Output that cannot be delivered, and what a terminal shows on the way."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from support import command

COMPARE = ["compare", "duel", "--rules", "d3", "--fights", 5, "--workers", 1]
SWEEP = ["sweep", *COMPARE[1:], "--vary", "distance=5,10"]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and /proc")


def run_into(output, *arguments, buffered=True, errors=subprocess.PIPE):
    environment = os.environ | {"PYTHONUNBUFFERED": "" if buffered else "1"}
    return subprocess.run(
        command(*arguments), stdout=output, stderr=errors, env=environment, text=True
    )


@pytest.fixture
def closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


@pytest.mark.parametrize("study", [COMPARE, SWEEP, [*COMPARE, "--json"]])
def test_reports_are_written_though_nobody_reads_the_output(write, closed_pipe, study):
    ran = run_into(closed_pipe, *study, "--csv", "x.csv", "--html", "x.html", errors=closed_pipe)
    assert ran.returncode == 141
    assert ("d3" in Path("x.csv").read_text(), "d3" in Path("x.html").read_text()) == (True, True)


@on_linux
@pytest.mark.parametrize(
    ("arguments", "buffered"),
    [(["run", "duel"], True), (["run", "duel"], False), (COMPARE, True), (["--help"], True)],
)
def test_a_full_disk_gets_one_short_line_and_status_2(arguments, buffered):
    with Path("/dev/full").open("w") as full:
        ran = run_into(full, *arguments, buffered=buffered)
    assert ran.stderr == "error: cannot write the output: No space left on device\n"
    assert ran.returncode == 2


@on_linux
def test_the_figures_are_printed_though_the_report_cannot_be_written(cli):
    ran = cli(*COMPARE, "--csv", "/dev/full")
    assert (ran.status, "5 fights" in ran.out) == (2, True)
    assert ran.err == "error: /dev/full: cannot write it: No space left on device\n"


@on_linux
@pytest.mark.parametrize("file", ["/proc/x", "x" * 300], ids=["folder", "name"])
@pytest.mark.parametrize(
    "arguments",
    [
        ["compare", "--csv"],
        ["compare", "--html"],
        ["sweep", "--vary", "distance=5,10", "--csv"],
        ["run", "--log"],
        ["play", "--log"],
    ],
)
def test_an_unwritable_place_is_refused_before_any_fight(cli, house_rule, arguments, file):
    # Not even root can make a file in /proc.
    trap = house_rule("trap", "@rules.phase()\ndef trap(fight):\n    1 / 0")
    ran = cli(arguments[0], "duel", "--rules", f"d3+{trap}", *arguments[1:], file)
    assert (ran.status, ran.out) == (2, "")
    assert ran.err.startswith(f"error: {file}: cannot write it")


def test_a_terminal_sees_the_win_rates_long_before_the_comparison_ends():
    pexpect = pytest.importorskip("pexpect")
    program, *arguments = command("compare", "bridge", "--rules", "d3", "--fights", 10**7)
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": "1"}
    terminal = pexpect.spawn(program, arguments, encoding="utf-8", timeout=60, env=environment)
    figures = set()
    while len(figures) < 3:
        terminal.expect(r"party +([\d.]+%) [^\n]*? ([\d.]+%)")
        figures.add(terminal.match.groups())
    terminal.sendintr()
    terminal.expect("PARTIAL")
    terminal.expect(pexpect.EOF)
    assert terminal.wait() == 130


@pytest.mark.parametrize("flag", ["--html", "--markdown", "--svg", "--csv"])
def test_a_report_replaces_an_older_one_but_not_the_users_file(cli, write, flag):
    write("out", "# My notes\n")
    refused = cli(*COMPARE, flag, "out")
    assert (refused.status, Path("out").read_text()) == (2, "# My notes\n")
    assert "add --force" in refused.err
    assert cli(*COMPARE, flag, "out", "--force").status == 0
    assert cli(*SWEEP, flag, "out").status == 0
    assert "distance" in Path("out").read_text().lower()


@pytest.mark.parametrize("flag", ["--markdown", "--svg"])
def test_a_report_that_has_been_edited_is_the_users(cli, write, flag):
    cli(*COMPARE, flag, "out")
    edited = Path("out").read_text().replace("Duel", "My duel")
    write("out", edited)
    assert (cli(*COMPARE, flag, "out").status, Path("out").read_text()) == (2, edited)


@on_linux
def test_one_files_failure_does_not_cost_the_others(cli):
    assert cli(*COMPARE, "--csv", "/dev/full", "--svg", "x.svg").status == 2
    assert "<svg" in Path("x.svg").read_text()
