"""How much better than `standard` can red play, in fights whose sides are alike?

For each mirror fight and rule set: the gain that `tune` finds, the gain from `lookahead` on the
same dice, both in points with 95% intervals, and the share of fights that `standard` leaves
unfinished. The whole table takes an hour or more of CPU, so pick a part:

    python tests/benchmarks/tactics.py --mirrors maces-1 --rules d3 --fights 20 --skip-tune
"""

import argparse
import tomllib
from pathlib import Path

import affray
from affray.fights.run import set_stage
from affray.study.intervals import paired_difference
from affray.study.running.batches import Batch, run_batch, write_plan
from affray.study.running.workers import open_workers

MIRRORS = {
    path.stem: path for path in (Path(__file__).parents[2] / "fixtures/mirrors").glob("*.toml")
}
RULESETS = ["d3", "melee-phase", "versus", "bx"]
FIGHTS_FOR_UNFINISHED = 10
"""For each fight with `lookahead`, since those without cost next to nothing."""


def red_wins(encounter, rules, fights, seed, pool):
    """Whether red won each fight. `compare` pairs rule specs and not encounters, so one by one."""
    plan = write_plan([set_stage(affray.load_encounter(encounter), rules)])
    batches = [Batch(plan, seed, range(number, number + 1)) for number in range(fights)]
    for result in [pool.executor.submit(run_batch, batch) for batch in batches]:
        if failure := result.result().failure:
            raise SystemExit(failure.traceback)
        yield result.result().tallies[0].wins("red")


def lookahead_gain(path, rules, options):
    usual = tomllib.loads(path.read_text())
    ahead = [
        each | {"tactic": "lookahead"} if each["side"] == "red" else each
        for each in usual["combatants"]
    ]
    with open_workers(options.workers, None) as pool:
        before, after = (
            list(red_wins(encounter, rules, options.fights, options.seed, pool))
            for encounter in (usual, usual | {"combatants": ahead})
        )
    swings = [now - was for was, now in zip(before, after, strict=True)]
    return paired_difference(swings.count(1), swings.count(-1), options.fights)


def in_points(gain):
    return f"{100 * gain.estimate:+.1f} ({100 * gain.low:+.1f} to {100 * gain.high:+.1f})"


def row(mirror, rules, options):
    path, shared = MIRRORS[mirror], {"seed": options.seed, "workers": options.workers}
    tuned = "skipped"
    if not options.skip_tune:
        red = affray.tune(path, rules, side="red", **shared).sides["red"]
        tuned = in_points(red.gain) if red.changes else "none found"
    fights = FIGHTS_FOR_UNFINISHED * options.fights
    (usual,) = affray.compare(path, rules, fights=fights, **shared).results
    ahead = in_points(lookahead_gain(path, rules, options))
    unfinished = f"{usual.unfinished / fights:.1%} of {fights:,}"
    return f"| {mirror} | {rules} | {tuned} | {ahead} | {unfinished} |"


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--mirrors", nargs="+", choices=sorted(MIRRORS), default=sorted(MIRRORS))
    parser.add_argument("--rules", nargs="+", default=RULESETS)
    parser.add_argument("--fights", type=int, default=200, help="with lookahead, for each row")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--skip-tune", action="store_true")
    options = parser.parse_args()
    print("| Fight | Rules | `tune` | `lookahead` | Unfinished |\n| --- | --- | --- | --- | --- |")
    for mirror in options.mirrors:
        for rules in options.rules:
            print(row(mirror, rules, options), flush=True)


if __name__ == "__main__":
    main()
