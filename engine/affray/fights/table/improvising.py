"""Reading what the GM makes up on the spot: a newcomer or a note."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from affray.core import limits
from affray.core.errors import InputError
from affray.core.model.codec import to_plain
from affray.core.model.combatants import GM
from affray.core.model.field import Cell
from affray.core.model.interjections import Remarked, Summoned
from affray.core.model.state import Board
from affray.core.names import in_prose, match, quoted, suggest
from affray.encounter.groups import read_group
from affray.encounter.rosters import RosterReader
from affray.fights.replay.verify import judge
from affray.log.log import Log
from affray.reading.places import Problems, Row
from affray.rulebook.muster import LEFT_OUT
from affray.rulebook.plugins.loader import installed_systems
from affray.rulebook.traits import playing

_A_FIGURE = re.compile(r"\b(?:hd|ac|hp|hit dice|armou?r class)\b\W*\d", re.IGNORECASE)


def read_summons(
    log: Log,
    board: Board,
    what: str | Mapping[str, Any],
    side: str,
    given: Mapping[str, Any],
    bestiary: str | Path | None,
) -> tuple[Summoned, list[str]]:
    """The event, and any doubts about how the newcomers will be played. `given` are more keys."""
    stage = log.stage_in(board.round)
    sides = [each.name for each in board.sides]
    if (known := match(side, sides)) is None:
        raise InputError(f"there is no side {quoted(side)}; {suggest(side, sides)}")
    keys = {**(_keys_for(what) if isinstance(what, str) else what), **given, "side": known}
    entry = stage.muster.read(keys, _creatures_in(Path(bestiary)) if bestiary else ())
    if entry.count > limits.ADDED_AT_ONCE:
        raise InputError(
            f"{entry.count:,} are too many; the limit is {limits.ADDED_AT_ONCE} at once"
        )
    if len(board.combatants) + entry.count > limits.COMBATANTS:
        raise InputError(f"too many combatants; the limit is {limits.COMBATANTS:,}")
    if entry.arrives:
        raise InputError("one who is added joins at once; leave out `arrives`")
    at: Cell | None = entry.at
    if at and not board.field.is_open(at):
        raise InputError(f"{at[0]},{at[1]} is a wall, or off the map")
    described = {key: value for key, value in entry.data.items() if key not in ("count", "at")}
    said = _with_plugins(
        Summoned(GM.id, to_plain(described), known, entry.count, at), entry.left_out, log
    )
    made = log.stages_with(said)[-1][0].muster.try_out(described)
    doubts = [f"{entry.name}: {doubt}" for doubt in (*made.warnings, *entry.guesses)]
    for line in made.lines:
        if line.why == LEFT_OUT:
            doubts.append(f"{entry.name}: no rule in this fight plays {in_prose(line.value)}")
    if (said.traits_from or 0) > board.round:
        doubts.append(f"{entry.name}: its traits and powers are played from the next round")
    return said, doubts


def _with_plugins(said: Summoned, traits: tuple[str, ...], log: Log) -> Summoned:
    """A plugin joins in this round, unless the round so far would have gone otherwise with it."""
    stage, now = log.stages[-1][0], log.last_round
    if playing(traits, stage.rulebook.sources, stage.sides) is stage.rulebook.sources:
        return said
    at_once = said.replace(traits=traits, traits_from=now)
    fits = judge(log, now, log.stages_with(at_once)).logged is None
    return at_once if fits else at_once.replace(traits_from=now + 1)


def _keys_for(text: str) -> dict[str, Any]:
    if _A_FIGURE.search(text):
        return {"block": text}
    name, count = read_group(text.strip())
    return {"creature": name, "count": count or 1}


def _creatures_in(path: Path) -> list[Row]:
    problems = Problems()
    rows = RosterReader(installed_systems(), problems).read_creatures(path)
    problems.raise_any()
    return rows


def read_note(text: str) -> Remarked:
    note = " ".join(text.encode(errors="replace").decode().split())
    if not 0 < len(note) <= limits.NOTE_LENGTH:
        raise InputError(f"a note has from 1 to {limits.NOTE_LENGTH:,} characters")
    return Remarked(GM.id, note)
