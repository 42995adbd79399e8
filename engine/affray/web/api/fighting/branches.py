"""What if one roll, draw or choice had gone otherwise."""

from pathlib import Path
from typing import Any

from msgspec import Struct

import affray
from affray.core.model.events import Declared, Drawn
from affray.fights.replay.alterations import find_input
from affray.fights.replay.verify import judge
from affray.fights.table.live import LiveFight
from affray.log.header import Seating
from affray.log.log import Log
from affray.log.revisions import tell_corrected
from affray.log.story import Story
from affray.report.captions import printable
from affray.report.document import Figure, Notes
from affray.study.alternatives import ending_of
from affray.study.reporting.figures import change, share
from affray.study.whatif import Branch
from affray.viewer.steps import opening_length
from affray.web.api.fighting.logs import Sent
from affray.web.api.fighting.table import Question, question_of
from affray.web.jobs import Job

# Fewer than the command's 500, since someone is waiting, perhaps on a browser's one slow core.
_PAIRS_OF_FIGHTS = 200
_NEW_LOG = Path(".branch.jsonl")


class Side(Struct):
    """One of the two fights: the input as it was there, and what came of it."""

    input: str
    ending: str
    standing: str


class Branched(Struct):
    """`step` is the changed input's place in the viewer."""

    content: bytes
    step: int
    was: Side
    now: Side
    remarks: list[str]


def alternatives(job: Job, *, log: Sent, at: int) -> Question | None:
    """The question that this input answered. None if it cannot be put again, as under orders."""
    whole = log.read()
    event = find_input(whole, at)
    before = Log(whole.name, whole.header, whole.loose)
    before.extend(whole.lines[: at - 1])
    if before.revisions and judge(before).logged is not None:
        return None
    fight = LiveFight(before, None, Seating(whole.encounter.sides, "ask"))
    kind = (
        "choice" if isinstance(event, Declared) else "cards" if isinstance(event, Drawn) else "dice"
    )
    pending = fight.pending
    if (
        pending is None
        or len(before.lines) >= at
        or (pending.kind, pending.who) != (kind, event.who)
    ):
        return None
    return question_of(pending, fight.story)


def branch(job: Job, *, log: Sent, at: int, value: str) -> Branched:
    found = affray.whatif(log.name, at=at, set=value, fights=0, plugins=log.plugins, save=_NEW_LOG)
    assert found.altered
    old, new = found.altered
    events = found.story.events
    return Branched(
        content=_NEW_LOG.read_bytes(),
        step=[event.seq for event in events].index(new.seq) - opening_length(events) + 1,
        was=_side(old.text, found.original),
        now=_side(new.text, found.story),
        remarks=[printable(each) for each in _remarks(found)],
    )


def chances(
    job: Job, *, log: Sent, at: int, value: str, fights: int = _PAIRS_OF_FIGHTS
) -> dict[str, Any]:
    """How the change moves each side's chance. `log` is the original."""
    moved = affray.whatif(
        log.name,
        at=at,
        set=value,
        fights=max(fights, 1),
        plugins=log.plugins,
        progress=job.progress,
    ).chances
    assert moved
    was, now, report = moved.was, moved.now, moved.report()
    notes = [line for block in report.blocks if isinstance(block, Notes) for line in block.lines]
    return {
        "rows": [
            {
                "side": printable(side),
                "was": _with_range(share(was.win_rates[side])),
                "now": _with_range(share(now.win_rates[side])),
                "change": _with_range(change(difference), sign="+"),
            }
            for side, difference in moved.difference.items()
        ],
        "remarks": [printable(line) for line in report.headline],
        "basis": " ".join([f"From {report.basis}, with 95% intervals.", *notes]),
    }


def _with_range(figure: Figure, sign: str = "") -> list[str]:
    ends = (f"{100 * (end or 0):{sign}.1f}" for end in (figure.low, figure.high))
    return [figure.text, " to ".join(ends)]


def _side(text: str, story: Story) -> Side:
    ending, standing = ending_of(story)
    return Side(printable(text), printable(ending), printable(standing))


def _remarks(found: Branch) -> list[str]:
    remarks = list(tell_corrected(found.corrected))
    if found.corrected:
        remarks.append("So this fight would go otherwise today, even with nothing changed.")
    if found.difference is None:
        remarks.append("That is the value that it had already, so it is the same fight.")
    elif found.difference == found.altered:
        remarks.append("That changes no line of the narration: the fight goes as it did.")
    return remarks
