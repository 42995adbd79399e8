"""Starting a fight at the table, and resuming one from its log."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from affray.core.errors import InputError
from affray.core.model.combatants import GM
from affray.core.names import fold, match, quoted, suggest
from affray.encounter.model import Encounter
from affray.fights.replay.verify import judge
from affray.fights.run import choose_seed, set_stage
from affray.fights.table.live import LiveFight
from affray.log.header import Seating, make_header
from affray.log.lines import encode_log
from affray.log.log import Log
from affray.log.reader import read_log
from affray.log.storage import cut_back, require_writable, write_whole
from affray.rulebook.stage import EncounterLike, load_encounter

DiceSource = Literal["seed", "ask"]


def play(
    encounter: EncounterLike,
    rules: str | None = None,
    *,
    log: str | Path | None = None,
    control: Sequence[str] | None = None,
    dice: DiceSource = "seed",
    seed: int | None = None,
    force: bool = False,
) -> LiveFight:
    """Start a fight in which people answer for the GM and the sides in `control`, by default all.

    With `dice="ask"` they also supply every die and card.
    """
    path = None if log is None else Path(log)
    if path:
        require_writable(path, force=force)
    stage = set_stage(load_encounter(encounter), rules)
    seating = Seating(controlled(control, stage.encounter), dice)
    header = replace(make_header(stage, choose_seed(seed), 0), seating=seating)
    if path:
        write_whole(path, encode_log(header, ()))
    begun = Log(str(path or "the fight"), header, stage.rulebook.sources)
    begun.path = path
    return LiveFight(begun, path, seating)


def resume(
    log: str | Path,
    *,
    plugins: Sequence[str | Path] = (),
    control: Sequence[str] | None = None,
    dice: DiceSource | None = None,
) -> LiveFight:
    """Take up a logged fight where it stopped, played as before unless `control` or `dice` say."""
    opened, torn = read_log(Path(log), plugins)
    # Rounds that were fought before a rule was corrected stand as they were logged.
    if not opened.revisions and (verdict := judge(opened)).logged is not None:
        raise InputError(
            f"{log} cannot be resumed: the rules differ from it at event {verdict.seq}; "
            "`affray verify` says how"
        )
    seating = opened.header.seating or Seating(opened.encounter.sides, "seed")
    sides = seating.control if control is None else controlled(control, opened.encounter)
    cut_back(Path(log), len(torn))
    return LiveFight(opened, Path(log), Seating(sides, dice or seating.dice))


def controlled(control: Sequence[str] | None, encounter: Encounter) -> tuple[str, ...]:
    """The sides that were named, as the encounter spells them. None stands for all."""
    if control is None:
        return encounter.sides
    sides = []
    for typed in [control] if isinstance(control, str) else control:
        if side := match(typed, encounter.sides):
            sides.append(side)
        elif fold(typed) != GM.id:
            raise InputError(f"there is no side {quoted(typed)}; {suggest(typed, encounter.sides)}")
    return tuple(sides)
