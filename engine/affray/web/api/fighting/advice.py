"""The chances of each option of the pending choice, in words."""

from typing import Any

from affray.core.names import plural
from affray.report.captions import printable
from affray.study.intervals import paired_difference, wilson
from affray.web.api.fighting.logs import Sent
from affray.web.jobs import Job


def advise(job: Job, *, log: Sent, fights: int | None = None) -> dict[str, Any]:
    with log.live() as fight:
        advice, pending = fight.advise(fights=fights, progress=job.progress), fight.pending
    assert pending
    rows = []
    for key in sorted(advice.wins, key=lambda key: -advice.wins[key]):
        chance = wilson(advice.wins[key], advice.fights)
        change = paired_difference(advice.gained[key], advice.lost[key], advice.fights)
        verdict = (
            "better" if change.low > 0 else "worse" if change.high < 0 else "too close to tell"
        )
        rows.append(
            {
                "label": printable(pending.options[key]),
                "chance": f"{chance.estimate:.0%}",
                "interval": f"{chance.low:.0%} to {chance.high:.0%}",
                "verdict": "is the suggestion" if key == advice.usual else verdict,
            }
        )
    method = f"{plural(advice.fights, 'fight')} for each option, with 95% intervals."
    return {
        "title": printable(f"Chances that {advice.side} wins"),
        "rows": rows,
        "basis": printable(f"{method} {advice.basis}"),
    }
