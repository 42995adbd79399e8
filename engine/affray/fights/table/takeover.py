"""Taking over a logged fight at the table, in a log of its own."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import UNSET
from msgspec.structs import replace

from affray.core.errors import InputError
from affray.core.model.events import RoundBegan
from affray.fights.replay.branches import changes_carried, new_numbers, require_round, without_gaps
from affray.fights.replay.verify import judge
from affray.fights.table.live import LiveFight
from affray.fights.table.starting import DiceSource, controlled, resume
from affray.log.header import Change, Seating
from affray.log.log import Log
from affray.log.storage import require_writable
from affray.log.story import LogLike, open_log, tell
from affray.reading.guards import refuse_same_file


def take_over(
    log: LogLike,
    round: int,
    *,
    save: str | Path,
    control: Sequence[str] | None = None,
    dice: DiceSource | None = "seed",
    plugins: Sequence[str | Path] = (),
    force: bool = False,
) -> LiveFight:
    """Play a logged fight from the start of `round`, in the new log `save`.

    The earlier rounds are kept, and the original is left as it is. `control` and `dice` are as in
    `play`.
    """
    old = open_log(log, plugins)
    if old.path:
        refuse_same_file(Path(save), old.path)
    require_writable(Path(save), force=force)
    require_round(old, round)
    # With the round begun, the one before it is never played again under rules since corrected.
    kept = [
        event
        for event in old.events
        if event.round < round or (event.round == round and isinstance(event, RoundBegan))
    ]
    seating = Seating(controlled(control, old.encounter), dice or "seed")
    # A change of rules in a later round is still to come, since the header keeps its chapters.
    carried = changes_carried(old, new_numbers(kept))
    earlier = [each for each in carried if each.round < round or each.what == "rules"]
    changes = (*earlier, Change("table", round))
    header = replace(old.header, seating=seating, changes=changes, stops_after=UNSET)
    new = Log(old.name, header, old.loose)
    new.extend(without_gaps(kept))
    # `resume` would say so too, but only once the new log had been written.
    if not new.revisions and judge(new).logged is not None:
        raise InputError(
            f"{old.name} cannot be taken over: the rules differ from it before round {round}; "
            "`affray verify` says how"
        )
    tell(new, new.events).save(save, force=force)
    return resume(save, plugins=[each.path for each in old.loose if each.origin == "file"])
