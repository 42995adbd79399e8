"""A command pays only for what it uses, and the library leaves its host's process alone."""

import subprocess
import sys

NOT_FOR_ONE_FIGHT = {
    "jinja2",
    "loky",
    "multiprocessing",
    "openpyxl",
    "portalocker",
    "pytest",
    "rich.progress",
    "structlog",
}


def last_line(program):
    arguments = [sys.executable, "-c", program, "run", "duel"]
    ran = subprocess.run(arguments, capture_output=True, text=True, check=True)
    return ran.stdout.splitlines()[-1].split()


def test_one_fight_imports_nothing_that_only_other_work_needs():
    imported = last_line("import sys, affray.cli; affray.cli.main(); print(*sys.modules)")
    assert "affray_d3" in imported
    assert NOT_FOR_ONE_FIGHT.intersection(imported) == set()


def test_only_the_command_freezes_its_imports_and_the_collector_still_runs():
    program = """
import gc, affray.cli
before = gc.get_freeze_count()
affray.cli.main(%s)
print(gc.isenabled(), gc.get_freeze_count() > before)
"""
    assert last_line(program % "") == ["True", "True"]
    assert last_line(program % "['run', 'duel']") == ["True", "False"]
