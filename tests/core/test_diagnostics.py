"""Diagnostics name their fight, seed, plugin and worker, wherever they were made."""

import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

import affray
from affray.core.diagnostics import disable_diagnostics
from support import SKIRMISH


@pytest.fixture(autouse=True)
def switch_off_afterwards():
    yield
    disable_diagnostics()


def entries(text, event):
    return [each for each in map(json.loads, text.splitlines()) if each["event"] == event]


def check_workers_report_every_fight(capsys, **where):
    affray.enable_diagnostics(json=True)
    affray.compare("duel", SKIRMISH, fights=40, seed=9, **where)
    batches = entries(capsys.readouterr().err, "fighting a batch")
    fought = [each["fight"] + offset for each in batches for offset in range(each["fights"])]
    assert (fought, {each["seed"] for each in batches}) == (list(range(40)), {9})
    return {int(each["worker"].rpartition(":")[2]) for each in batches}


def test_worker_processes_report_under_their_own_names(capsys):
    assert os.getpid() not in check_workers_report_every_fight(capsys, workers=2)


def test_the_threads_of_a_dask_worker_keep_their_diagnostics_apart(capsys, tmp_path):
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": tmp_path}
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=4, silence_logs=50, **options
    ) as cluster:
        workers = check_workers_report_every_fight(capsys, scheduler=cluster.scheduler_address)
        assert workers == {cluster.workers[0].pid}


def test_threads_write_whole_lines_with_their_own_context(capsys):
    affray.enable_diagnostics(json=True)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda n: affray.run("duel", "d3", seed=n, fight=n + 100), range(12)))
    said = entries(capsys.readouterr().err, "fighting")
    found = sorted((each["seed"], each["fight"], each["plugin"]) for each in said)
    assert found == [(n, n + 100, "d3") for n in range(12)]


def test_the_flag_gives_json_lines_and_then_the_usual_error(cli, house_rule):
    trap = house_rule("trap", "@rules.phase()\ndef trap(fight):\n    1 / 0")
    ran = cli("compare", "duel", "--rules", f"d3+{trap}", "--seed", 4, "--verbose-json")
    lines, _, message = ran.err.partition("\nerror: ")
    [failed] = entries(lines, "fight failed")
    assert (failed["seed"], failed["fight"], "trap.py" in failed["cause"]) == (4, 0, True)
    assert "ZeroDivisionError" in entries(lines, "failed")[0]["traceback"]
    assert (ran.status, message.startswith("trap")) == (2, True)
