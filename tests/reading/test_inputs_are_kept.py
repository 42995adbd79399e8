"""No command writes over a file that it reads, nor unasked over any file of the user's."""

from pathlib import Path

import pytest

from support import in_a_process

FILES = {
    "ford.toml": 'roster = "orcs.csv"\nbestiary = "beasts.md"\n'
    'combatants = [{name = "Aldra", side = "party"}]\n',
    "beasts.md": "Orc: AC 6; HD 1; D 1-8\n",
    "orcs.csv": "name,side\nOrc,orcs\n",
    "data.toml": 'for = "d3"\n',
    "table.csv": "name\nOuch\n",
}
RULES = "d3+data.toml+./code.py(table=table.csv)"
FEW = ["--fights", 2, "--workers", 1]
COMMANDS = [
    ["compare", "ford.toml", "--rules", RULES, *FEW, "--force", "--csv"],
    ["compare", "ford.toml", "--rules", RULES, *FEW, "--force", "--html"],
    ["sweep", "ford.toml", "--rules", RULES, "--vary", "orc.count=1,2", *FEW, "--force", "--csv"],
    ["run", "ford.toml", "--rules", RULES, "--force", "--log"],
    ["play", "ford.toml", "--rules", RULES, "--control", "gm", "--force", "--log"],
]


@pytest.fixture(autouse=True)
def files(write, house_rule):
    for name, text in FILES.items():
        write(name, text)
    row = "import msgspec\nclass Row(msgspec.Struct):\n    name: str"
    house_rule("code", 'rules.rows_option("table", Row, "A table.")', row)


def assert_refused(cli, command, output):
    before = Path(output).read_bytes()
    ran = cli(*command, output)
    assert (ran.status, ran.out, Path(output).read_bytes()) == (2, "", before)
    assert f"{output}: this command already uses that file" in ran.err


@pytest.mark.parametrize("output", [*FILES, "code.py"])
@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0] + command[-1])
def test_an_input_is_refused_as_an_output(cli, command, output):
    assert_refused(cli, command, output)


@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_an_input_is_known_through_a_link(cli, link):
    link(Path("out.csv"), "orcs.csv")
    assert_refused(cli, COMMANDS[0], "out.csv")


@pytest.mark.parametrize("output", ["log", "code.py"])
@pytest.mark.parametrize(
    "command",
    [
        ["replay", "log", "--plugin", "code.py", "--force", "--html"],
        ["whatif", "log", "--plugin", "code.py", "--rules", "d3", "--force", "--log"],
    ],
)
def test_a_log_and_its_plugins_are_kept(cli, command, output):
    assert cli("run", "ford.toml", "--rules", RULES, "--log", "log").status == 0
    assert_refused(cli, command, output)


REPORTS = [
    ["compare", "duel", "--rules", "d3", *FEW, "--csv"],
    ["compare", "duel", "--rules", "d3", *FEW, "--html"],
    ["sweep", "ford.toml", "--rules", "d3", "--vary", "orc.count=1,2", *FEW, "--csv"],
    ["sweep", "ford.toml", "--rules", "d3", "--vary", "orc.count=1,2", *FEW, "--html"],
    ["sensitivity", "duel", *FEW, "--html"],
    ["replay", "log", "--html"],
]


@pytest.mark.parametrize("command", REPORTS, ids=lambda command: command[0] + command[-1])
def test_a_users_file_is_replaced_only_by_force_and_a_report_freely(cli, write, command):
    assert cli("run", "duel", "--log", "log").status == 0
    notes = "<!doctype html>\n<title>Notes on Affray</title>\nrules,side\n"
    write("notes.md", notes)
    ran = cli(*command, "notes.md")
    assert (ran.status, ran.out, Path("notes.md").read_text()) == (2, "", notes)
    assert "add --force" in ran.err
    assert cli(*command, "notes.md", "--force").status == 0
    assert Path("notes.md").read_text("utf-8") != notes
    assert cli(*command, "notes.md").status == 0


def test_a_report_that_has_gained_a_column_is_the_users(cli):
    assert cli(*REPORTS[0], "odds.csv").status == 0
    annotated = Path("odds.csv").read_text().replace("\n", ",mine\n")
    Path("odds.csv").write_text(annotated)
    assert cli(*REPORTS[0], "odds.csv").status == 2
    assert Path("odds.csv").read_text() == annotated


def test_an_empty_file_is_replaced_and_can_then_be_read(cli, write):
    assert cli("compare", "bridge", "--rules", "d3", *FEW, "--csv", write("x.csv", "")).status == 0
    write("x.csv", "name,side\nAnsa,red\nBrand,blue\n")
    assert cli("run", "x.csv").status == 0


def test_the_roster_of_an_encounter_from_a_pipe():
    piped = FILES["ford.toml"]
    for name in ("orcs.csv", "beasts.md"):
        piped = piped.replace(name, str(Path(name).resolve()))
    command = ["compare", "/dev/stdin", "--rules", "d3", *FEW, "--force", "--csv"]
    assert "already uses" in in_a_process(*command, "orcs.csv", input=piped, text=True).stderr
    assert in_a_process(*command, "new.csv", input=piped, text=True).returncode == 0
