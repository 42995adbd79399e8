"""Does `tune` find what is there, and nothing else? Each part prints its finding and its CPU time.

python tests/benchmarks/tuning.py                  # every part: about ten minutes of CPU
python tests/benchmarks/tuning.py dominant trap
"""

import sys
import time
from pathlib import Path

import affray

FIXTURES = Path(__file__).parents[2] / "fixtures"
PLAIN = FIXTURES / "odds" / "d3-plain.toml"
TWINS = FIXTURES / "mirrors" / "swords-1.toml"
STANCE = f'd3+"{FIXTURES / "cases" / "stance.py"}"'
NULL_SEEDS = range(1, 21)


def red(encounter, rules, seed=1):
    """In this process, so that its CPU time is all counted."""
    return affray.tune(encounter, rules, side="red", seed=seed, workers=1).sides["red"]


def in_points(gain):
    return f"{100 * gain.estimate:+.1f} ({100 * gain.low:+.1f} to {100 * gain.high:+.1f})"


def advice(found):
    changes = "; ".join(each.says for each in found.changes)
    return f"{changes}: {in_points(found.gain)}" if changes else "no change"


def stance(options, kind):
    found = red(PLAIN, STANCE + options)
    (choice,) = found.choices
    is_advised = any(each.policy and each.policy.question == "press" for each in found.changes)
    is_right = choice.kind == kind and is_advised == (kind == "dominant")
    return is_right, f"{choice.kind}, worth {in_points(choice.worth)}. Advice: {advice(found)}"


def withdrawing():
    rules = f'versus+"{FIXTURES / "cases" / "release-thresholds.toml"}"'
    found = red(FIXTURES / "mirrors" / "swords-1.toml", rules)
    sooner = any(each.dial == "versus.hopeless" and each.value > 0.26 for each in found.changes)
    return sooner, advice(found)


def nothing():
    """This stance changes many fights, but helps a twin to hit just as much as its user."""
    found = [red(TWINS, f"{STANCE}(hit=2, exposed=2)", seed) for seed in NULL_SEEDS]
    claims = [advice(each) for each in found if each.changes]
    return len(claims) <= 1, f"a gain claimed in {len(claims)} seeds of {len(found)} {claims}"


PARTS = {
    "dominant": lambda: stance("", "dominant"),
    "trap": lambda: stance("(hit=0, exposed=6)", "trap"),
    "withdrawing": withdrawing,
    "nothing": nothing,
}


def main(names):
    if not set(names) <= PARTS.keys():
        sys.exit(f"the parts are {', '.join(PARTS)}")
    missed = False
    for name in names or PARTS:
        start = time.process_time()
        is_right, finding = PARTS[name]()
        seconds = time.process_time() - start
        print(f"{name}: {'ok' if is_right else 'MISSED'}, {seconds:.0f} s. {finding}", flush=True)
        missed |= not is_right
    sys.exit(missed)


if __name__ == "__main__":
    main(sys.argv[1:])
