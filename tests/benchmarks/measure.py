"""Speed and memory, each as a ratio within one run: python tests/benchmarks/measure.py [NAME]..."""

import json
import subprocess
import sys
import tempfile
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

from floor import duel

import affray
from affray.log.reader import EventReader
from affray.log.story import context_of
from affray.study.intervals import unpaired_difference

PLAIN = Path(__file__).parents[2] / "fixtures" / "odds" / "d3-plain.toml"
RULESETS = ("d3", "melee-phase", "versus", "bx")


def ratio(work, yardstick, repeats=5, clock=time.process_time):
    """The median of several, with the two timed in turns so that a busy spell slows both."""

    def seconds(function):
        start = clock()
        function()
        return clock() - start

    return median(seconds(work) / seconds(yardstick) for _ in range(repeats))


def fights(encounter, rules, count, workers=1):
    return lambda: affray.compare(encounter, rules, fights=count, seed=1, workers=workers)


def armies(size, distance=5):
    kit = {"count": size, "weapon": "long sword", "armor": "leather"}
    sides = [{"name": side, "side": side} | kit for side in ("red", "blue")]
    return {"distance": distance, "combatants": sides}


def speed():
    def floor():
        for _ in range(50_000):
            duel()

    yield (
        "d3-plain per fight, against the floor",
        50 * ratio(fights(PLAIN, "d3", 1000), floor, 21),
        "<=",
        150,
    )


def small_game():
    light, full = (fights("4 veterans vs 10 orcs", rules, 100) for rules in ("bx", "d3"))
    yield "4 veterans vs 10 orcs, bx against d3", ratio(light, full, 9), "<=", 0.33


def decoding():
    for rules in RULESETS:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "log")
            log = context_of(affray.run(armies(100), rules, seed=1, log=file)).log
            lines = file.read_bytes().splitlines(keepends=True)[1:]

        def replay(log=log, lines=lines):
            log.store_after(EventReader(log).read(lines))

        def parse(lines=lines):
            for line in lines:
                json.loads(line)

        yield f"{rules}: decode and apply, against json.loads", ratio(replay, parse, 15), "<=", 1


def scale():
    for rules in RULESETS:
        for distance in (5, 30):
            large, small = (
                fights(armies(100, distance), rules, 10),
                fights(armies(10, distance), rules, 100),
            )
            yield (
                f"{rules}: 100 a side against 10, {distance} feet",
                10 * ratio(large, small, 3),
                "<=",
                30,
            )


def workers():
    def halves():
        """The best that this machine can do: two processes that share nothing."""
        with ProcessPoolExecutor(2) as pool:
            list(pool.map(fight_alone, [5000, 5000]))

    one, two = partial(fight_alone, 10_000), fights(PLAIN, "d3", 10_000, workers=2)
    for name, split in (("two workers", two), ("two unconnected halves", halves)):
        yield f"{name} against one, wall time", ratio(one, split, 7, time.perf_counter), ">=", 1.7


def fight_alone(count):
    fights(PLAIN, "d3", count)()


def peak_memory(*arguments):
    """The peak of the `affray` command in a process of its own."""
    probe = (
        "import resource, sys; from affray.cli import main; main(sys.argv[1:]);"
        "print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, file=sys.stderr)"
    )
    command = [sys.executable, "-c", probe, *map(str, arguments)]
    return int(subprocess.run(command, capture_output=True, check=True).stderr.split()[-1])


def memory():
    many, few = (
        peak_memory("compare", PLAIN, "--rules", "d3", "--workers", 1, "--fights", count)
        for count in (100_000, 10_000)
    )
    yield "peak memory, 100,000 fights against 10,000", many / few, "<=", 1.2


def pairing():
    old, new = fights(PLAIN, ["d3", "d3+crits(side=red)"], 20_000, None)().results
    paired = new.difference["red"]
    unpaired = unpaired_difference(new.wins["red"], old.wins["red"], new.fights)
    saving = ((unpaired.high - unpaired.low) / (paired.high - paired.low)) ** 2
    yield "fights for one precision, unpaired against paired", saving, ">=", 5


def growth():
    """Ten times the input should cost about ten times as much, and certainly not a hundred."""

    def roster(rows):
        cells = ((f"Orc {row}", ("red", "blue")[row % 2]) for row in range(rows))
        return "name,side,weapon,d3.hp\n" + "".join(f"{n},{s},spear,9\n" for n, s in cells)

    def long_fight(rounds):
        tough = [each | {"count": 2, "d3": {"hp": 10_000}} for each in armies(2)["combatants"]]
        return {"max_rounds": rounds, "combatants": tough}

    with tempfile.TemporaryDirectory() as folder:
        for size in (100, 1000):
            Path(folder, f"{size}.csv").write_text(roster(size))
            affray.run(long_fight(size), "d3", seed=1, log=Path(folder, f"{size}.jsonl"))
        jobs = {
            "read a roster of 1,000 against 100": lambda n: affray.sheet(f"{folder}/{n}.csv", "d3"),
            "run 1,000 rounds against 100": lambda n: affray.run(long_fight(n), "d3", seed=1),
            "replay 1,000 rounds against 100": lambda n: affray.replay(f"{folder}/{n}.jsonl"),
            "verify 1,000 rounds against 100": lambda n: affray.verify(f"{folder}/{n}.jsonl"),
        }
        for name, job in jobs.items():
            large, small = partial(job, 1000), partial(job, 100)
            yield f"{name}, time", ratio(large, small, 3), "<=", 15
            yield f"{name}, memory", allocated(large) / allocated(small), "<=", 15


def crowds():
    """Great fights also last longer, so their times are taken per event."""
    for rules in RULESETS:
        large, small = (armies(size, 30) for size in (1000, 100))
        times = ratio(fights(large, rules, 1), fights(small, rules, 1), 3)
        more, fewer = (len(affray.run(each, rules, seed=1).events) for each in (large, small))
        yield f"{rules}: 1,000 a side against 100, per event", times * fewer / more, "<=", 3


def allocated(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


MEASURES = {
    each.__name__: each
    for each in (speed, small_game, decoding, scale, workers, memory, pairing, growth, crowds)
}

if __name__ == "__main__":
    for chosen in sys.argv[1:] or MEASURES:
        for name, figure, relation, target in MEASURES[chosen]():
            met = figure <= target if relation == "<=" else figure >= target
            print(
                f"{name:<54}{figure:8.2f}  {relation} {target:<5}{'' if met else 'MISSED'}",
                flush=True,
            )
