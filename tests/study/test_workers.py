"""The same fights give the same figures wherever they run, and stop cleanly when they must."""

import json
import os
import shlex
import signal
import subprocess
import sys

import pytest

import affray
from support import SKIRMISH, command

EDGE = "@rules.modifier('damage')\ndef edge(fight, blow):\n    return plus(1, 'edge')"


@pytest.fixture
def specs(house_rule):
    return [SKIRMISH, f"{SKIRMISH}+{house_rule('edge', EDGE)}(side=party)"]


def figures(specs, **options):
    return affray.compare("bridge", specs, fights=1001, seed=5, **options).to_json()


def test_one_worker_three_workers_and_spawned_workers_agree(specs):
    program = (
        "import affray, json, multiprocessing; multiprocessing.set_start_method('spawn');"
        f"found = affray.compare('bridge', {specs}, fights=1001, seed=5, workers=2);"
        "print(json.dumps(found.to_json()))"
    )
    spawned = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert figures(specs, workers=1) == figures(specs, workers=3) == json.loads(spawned.stdout)


def test_fight_617_alone_is_the_fight_that_the_batch_had():
    upto, through = (
        affray.compare("bridge", SKIRMISH, fights=n, seed=5, workers=3).results[0]
        for n in (617, 618)
    )
    story = affray.run("bridge", SKIRMISH, seed=5, fight=617)
    assert through.length.counts[story.rounds] - upto.length.counts.get(story.rounds, 0) == 1
    for each in story.board.combatants:
        fell = through.fallen[each.id].estimate * 618 - upto.fallen[each.id].estimate * 617
        assert round(fell) == (not each.standing)


def test_a_dask_cluster_agrees_though_a_worker_is_killed_midway(specs, tmp_path):
    distributed = pytest.importorskip("distributed")
    expected, killed = figures(specs, workers=1), []
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": tmp_path}
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, silence_logs=50, **options
    ) as cluster:

        def kill_a_worker(done, total):
            # The file goes too: workers must have their plugins from the batch, not from a disk.
            (tmp_path / "edge.py").unlink(missing_ok=True)
            if done > 100 and not killed:
                killed.append(done)
                os.kill(cluster.workers[0].pid, signal.SIGKILL)

        assert (
            figures(specs, scheduler=cluster.scheduler_address, progress=kill_a_worker) == expected
        )
    assert killed[0] < 1001


@pytest.mark.parametrize("workers", [1, 3])
def test_a_plugin_that_raises_in_fight_617_is_named_with_the_command_that_repeats_it(
    cli, house_rule, workers
):
    lucky = "fight.roll(GM, 'd10000', 'a') * 10000 + fight.roll(GM, 'd10000', 'b')"
    body = "@rules.phase()\ndef trap(fight):\n    if fight.round == 1:\n        %s"
    spy = house_rule("spy", body % f"fight.note(GM, str({lucky}))")
    number = affray.run("bridge", f"{SKIRMISH}+{spy}", seed=5, fight=617).of(affray.Noted)[0].text
    trap = house_rule("trap", body % f"1 / ({lucky} - {number})")

    ran = cli(
        "compare", "bridge", "--rules", f"{SKIRMISH}+{trap}", "--seed", 5, "--workers", workers
    )
    assert (ran.status, ran.out) == (2, "")
    message, again = ran.err.splitlines()
    assert "trap (trap.py, line 8) failed in fight 617 of seed 5: ZeroDivisionError" in message
    assert cli(*shlex.split(again.partition(": ")[2])[1:]).err.strip() == message


def test_a_worker_that_dies_is_reported(house_rule):
    doom = house_rule("doom", "@rules.phase()\ndef doom(fight):\n    __import__('os')._exit(1)")
    with pytest.raises(affray.AffrayError, match="a worker process died"):
        affray.compare("bridge", f"{SKIRMISH}+{doom}", workers=2)


@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_stops_the_workers_and_prints_the_fights_so_far_as_partial(workers):
    arguments = (
        "compare",
        "bridge",
        "--rules",
        SKIRMISH,
        "--seed",
        1,
        "--fights",
        10**7,
        "--json",
        "-v",
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        command(*arguments, "--workers", workers), start_new_session=True, **pipes
    ) as process:
        next(line for line in process.stderr if "batch done" in line)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=60)
    data = json.loads(out)
    assert (process.returncode, data["partial"], "Traceback" in err) == (130, True, False)
    whole = affray.compare(
        "bridge", SKIRMISH, seed=1, workers=1, fights=data["results"][0]["fights"]
    )
    assert data["results"] == whole.to_json()["results"]
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)
