"""The working tree's CPU time against a commit's: python tests/benchmarks/against.py [COMMIT]

Each sample is a process of its own, so no cache outlives it. The two trees take turns, and for
batches of fights they do so ten times within a sample, so a busy spell slows both. Both run on this
Python and its libraries, and fight the commit's files.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import tomllib
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median

WORKING_TREE = Path(__file__).resolve().parents[2]
RELEASE = "df8ce7f"
SOURCE_FOLDERS = ("engine", "rulesets", "plugins")
SLICES = 10
WALL_TURNS = 1
"""The release takes many seconds to round the wall, and the gap is far wider than any noise."""

# These run inside either tree, so they use only the public API. Each prints its seconds.
TIME_FIGHTS = """
import sys, time, affray
encounter, rules, fights = sys.argv[1:]
encounter = affray.load_encounter(encounter)
affray.compare(encounter, rules, fights=2, seed=0, workers=1)
print("ready", flush=True)
for seed in sys.stdin:
    start = time.process_time()
    affray.compare(encounter, rules, fights=int(fights), seed=int(seed), workers=1)
    print(time.process_time() - start, flush=True)
"""
TIME_ONE_FIGHT = """
import sys, time, affray
encounter, rules = sys.argv[1:]
affray.run("duel", rules, seed=1)
start = time.process_time()
story = affray.run(encounter, rules, seed=1)
print(time.process_time() - start)
if story.outcome == "unfinished":
    sys.exit("the fight never finished, so its time means nothing")
"""


def python_in(tree, *arguments):
    """How to start a Python that imports Affray from this tree, as arguments of `subprocess`."""
    path = os.pathsep.join(str(tree / folder) for folder in SOURCE_FOLDERS)
    environment = os.environ | {"PYTHONPATH": path, "PYTHONDONTWRITEBYTECODE": ""}
    return {"args": [sys.executable, *map(str, arguments)], "env": environment, "text": True}


def python(tree, *arguments):
    done = subprocess.run(**python_in(tree, *arguments), capture_output=True)
    if done.returncode:
        sys.exit(f"In {tree}: {done.stderr}")
    return done.stdout


def seconds_of_fights(encounter, rules, count, trees):
    """Each tree's. Every slice has a seed of its own, so that no fight is ever fought twice."""
    arguments = ("-c", TIME_FIGHTS, encounter, rules, count // SLICES)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    taken = dict.fromkeys(trees, 0)
    with ExitStack() as stack:
        running = {
            tree: stack.enter_context(subprocess.Popen(**python_in(tree, *arguments), **pipes))
            for tree in trees
        }
        for tree, process in running.items():
            if not process.stdout.readline():
                sys.exit(f"The fights failed in {tree}")
        for seed in range(1, SLICES + 1):
            for tree, process in running.items():
                print(seed, file=process.stdin, flush=True)
                taken[tree] += float(process.stdout.readline())
    return taken


def one_after_the_other(seconds, trees):
    return {tree: seconds(tree) for tree in trees}


def seconds_of_script(script, arguments, tree):
    return float(python(tree, "-c", script, *arguments))


def seconds_of_command(arguments, tree):
    def spent():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    # As the installed script would start, through whichever entry point this tree has.
    script = tomllib.loads((tree / "pyproject.toml").read_text())["project"]["scripts"]["affray"]
    module, function = script.split(":")
    before = spent()
    python(tree, "-c", f"import sys, {module}; sys.exit({module}.{function}())", *arguments)
    return spent() - before


def unpack(commit, folder):
    archive = subprocess.run(["git", "archive", commit], cwd=WORKING_TREE, capture_output=True)
    if archive.returncode:
        sys.exit(f"Cannot unpack {commit}: {archive.stderr.decode().strip()}")
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)


def warm_up(tree):
    """Compile the bytecode, and make sure that an installed Affray is not timed by mistake."""
    python(tree, "-m", "compileall", "-q", *(tree / folder for folder in SOURCE_FOLDERS))
    python(tree, "-m", "affray", "run", "duel")
    for package in ("affray", "affray_d3", "affray_melee_phase", "affray_versus"):
        found = Path(python(tree, "-c", f"import {package}; print({package}.__file__)").strip())
        if not found.is_relative_to(tree):
            sys.exit(f"{package} came from {found}, which is not in {tree}")


def write_long_wall(file, size=200):
    """Two duellists at the top of the map, parted by a wall whose only gap is at the bottom."""
    middle = size // 2
    rows = ["." * middle + "#" + "." * (size - middle - 1)] * (size - 1) + ["." * size]
    combatants = [
        {"name": side, "side": side, "weapon": "long sword", "at": [column, 0]}
        for side, column in (("red", middle - 5), ("blue", middle + 5))
    ]
    field = {"map": "\n".join(rows)}
    file.write_text(json.dumps({"max_rounds": 500, "field": field, "combatants": combatants}))


def measures(commit_tree, turns):
    """A name, a function from the trees to their seconds, how many turns, and the target."""
    bridge = commit_tree / "fixtures" / "encounters" / "bridge.toml"
    plain = commit_tree / "fixtures" / "odds" / "d3-plain.toml"
    wall = commit_tree / "long-wall.json"
    write_long_wall(wall)

    def fights(encounter, rules, count):
        return partial(seconds_of_fights, encounter, rules, count)

    for rules in ("melee-phase", "d3", "versus"):
        yield f"bridge in {rules}", fights(bridge, rules, 500), turns, 1.1
    # Better play makes versus's fights longer. With `aggressive` both trees play alike.
    brawl = commit_tree / "aggressive-bridge.json"
    table = tomllib.loads(bridge.read_text())
    rushing = [each | {"tactic": "aggressive"} for each in table["combatants"]]
    brawl.write_text(json.dumps(table | {"combatants": rushing}))
    yield "the same, all aggressive", fights(brawl, "versus", 500), turns, 1.1
    yield "d3-plain", fights(plain, "d3", 4000), turns, 1.05
    # It is short, so noise counts for more.
    command = partial(seconds_of_command, ["run", "duel", "--seed", 1])
    yield "affray run duel, with start-up", partial(one_after_the_other, command), 3 * turns, 0.9
    for rules in ("melee-phase", "versus"):
        duel = partial(seconds_of_script, TIME_ONE_FIGHT, [wall, rules])
        yield f"a long wall in {rules}", partial(one_after_the_other, duel), WALL_TURNS, 0.1


def in_turns(seconds, commit_tree, turns):
    """Pairs of the commit's seconds and the working tree's. Each goes first in half of them."""
    for turn in range(turns):
        order = (WORKING_TREE, commit_tree) if turn % 2 else (commit_tree, WORKING_TREE)
        taken = seconds(order)
        yield taken[commit_tree], taken[WORKING_TREE]


def report(name, pairs, target):
    ratios = [now / then for then, now in pairs]
    then, now = (median(times) for times in zip(*pairs, strict=True))
    ratio = median(ratios)
    print(
        f"{name:<32}{then:7.2f} s{now:7.2f} s{ratio:7.2f}  ({min(ratios):.2f} to {max(ratios):.2f})"
        f"  <= {target:<5}{'' if ratio <= target else 'MISSED'}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default=RELEASE, help="default: the release")
    parser.add_argument("--turns", type=int, default=7, help="samples of each tree (default: 7)")
    parser.add_argument("--only", default="", metavar="TEXT", help="the rows with this in the name")
    options = parser.parse_args()
    if options.turns < 1:
        parser.error("--turns must be at least 1")
    with tempfile.TemporaryDirectory() as folder:
        commit_tree = Path(folder).resolve()
        unpack(options.commit, commit_tree)
        chosen = [row for row in measures(commit_tree, options.turns) if options.only in row[0]]
        if not chosen:
            parser.error(f"no row has {options.only!r} in its name")
        for tree in (commit_tree, WORKING_TREE):
            warm_up(tree)
        print(f"{'CPU time':<32}{options.commit[:8]:>9}{'now':>9}{'ratio':>7}")
        for name, seconds, turns, target in chosen:
            report(name, list(in_turns(seconds, commit_tree, turns)), target)


if __name__ == "__main__":
    main()
