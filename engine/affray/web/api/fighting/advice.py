"""The chances of each option of the pending choice, in words."""

from typing import Any

from affray.core.names import plural
from affray.report.captions import printable
from affray.study.alternatives import advice_rows
from affray.web.api.fighting.logs import Sent
from affray.web.jobs import Job


def advise(job: Job, *, log: Sent, fights: int | None = None) -> dict[str, Any]:
    with log.live() as fight:
        advice, pending = fight.advise(fights=fights, progress=job.progress), fight.pending
    assert pending
    rows = [
        row._replace(label=printable(row.label))._asdict()
        for row in advice_rows(advice, pending, "is the suggestion")
    ]
    method = f"{plural(advice.fights, 'fight')} for each option, with 95% intervals."
    return {
        "title": printable(f"Chances that {advice.side} wins"),
        "rows": rows,
        "basis": printable(f"{method} {advice.basis}"),
    }
