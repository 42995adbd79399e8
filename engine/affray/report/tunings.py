"""What a search for better play found, in words that the terminal and the page share."""

from affray.core.names import plural
from affray.report import wording
from affray.study.intervals import Interval
from affray.study.results import Result
from affray.study.tuning import Appraisal, SideTuning, Tuning

_KINDS = {
    "dominant": "is dominant: no situation tried is better without it",
    "trap": "is a trap: no situation tried is better with it",
    "decision": "is a real decision: it is best taken only at times",
    "unclear": "made no detectable difference",
}


def headline(tuning: Tuning) -> str:
    return f"better play under {tuning.rules}, seed {tuning.seed}"


def caveats(tuning: Tuning) -> list[str]:
    return [wording.stopped_early("sides", tuning.error)] if tuning.partial else []


def small_print(tuning: Tuning) -> str:
    method = (
        "Gains are measured on fresh fights, against foes who play as before. Only dials and "
        "simple policies were tried, so the best play may be worth more."
    )
    return " ".join([method, *wording.footnotes([tuning.before] if tuning.before else [])])


def worth(found: SideTuning) -> str:
    tried = plural(found.tried, "change")
    if found.changes:
        return f"That is worth {_points(found.gain)}, and is the best of {tried}."
    return f"Nothing better was found among {tried}."


def appraisal(of: Appraisal) -> str:
    return f"To {of.choice} {_KINDS[of.kind]}. Always, against never, is worth {_points(of.worth)}."


def odds(tuning: Tuning) -> list[Result]:
    """As the sides play now, and with their changes if there are any. A partial run has neither."""
    if not (tuning.before and tuning.after):
        return []
    results = [tuning.before.replace(rules="as now")]
    if any(found.changes for found in tuning.sides.values()):
        results.append(tuning.after.replace(rules="all changes"))
    return results


def _points(gain: Interval) -> str:
    return f"{100 * gain.estimate:+.1f} points ({wording.signed_span(gain)})"
