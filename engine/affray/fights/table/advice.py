"""The chances of each answer to a question, from what the one who is asked can know."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import islice

from affray.core import limits
from affray.core.errors import InputError
from affray.core.inputs import Slot
from affray.core.model.combatants import Combatant, side_id
from affray.core.model.state import Board
from affray.fights.replay.forks import Fork
from affray.fights.replay.lookahead import Chance, imagined_deals, imagined_winner
from affray.fights.table.pending import Pending
from affray.log.log import Log
from affray.rulebook.plugins.blame import blaming

_FIGHTS_IN_ALL = 1_200
_FEWEST_EACH, _MOST_EACH = 20, 200


@dataclass(frozen=True, slots=True)
class Advice:
    """How often `side` won with each option, by key, in so many imagined `fights` for each.

    All options met the same dice and cards. `gained` counts the fights that one won and the
    `usual` answer did not, and `lost` the reverse. `basis` says what the figures rest on.
    """

    who: str
    side: str
    usual: str
    fights: int
    wins: Mapping[str, int]
    gained: Mapping[str, int]
    lost: Mapping[str, int]
    basis: str


def advise(
    log: Log,
    pending: Pending,
    slot: Slot,
    fights: int | None,
    seed: int,
    progress: Callable[[int, int], None] | None,
) -> Advice:
    if pending.kind != "choice":
        raise InputError(
            "there is no choice to advise on just now; `odds` gives each side's chances"
        )
    if fights is None:
        fights = min(_MOST_EACH, max(_FEWEST_EACH, _FIGHTS_IN_ALL // len(pending.options)))
    if not 1 <= fights <= limits.FIGHTS:
        raise InputError(f"the number of fights is from 1 to {limits.FIGHTS:,}, not {fights}")
    me = _speaker(Board(log.store_after(log.events)), pending.who)
    stage = log.stage_in(slot.round)
    found = {key: Chance() for key in pending.options}
    with blaming(stage.homes, "while working out advice"):
        deals = imagined_deals(stage, Fork.after(log, log.last_round), me, seed)
        for done, (fork, keys) in enumerate(islice(deals, fights), start=1):
            won = {key: imagined_winner(stage, fork, keys, slot, key) == me.side for key in found}
            for key, chance in found.items():
                chance.count(won=won[key], usual_won=won[pending.default])
            if progress:
                progress(done, fights)
    return Advice(
        who=pending.who,
        side=me.side,
        usual=pending.default,
        fights=fights,
        wins={key: chance.wins for key, chance in found.items()},
        gained={key: chance.gained for key, chance in found.items()},
        lost={key: chance.lost for key, chance in found.items()},
        basis=(
            f"From what {me.name} knows. After this answer the tactics play everyone, "
            "whatever their orders, so people who play otherwise will fare otherwise."
        ),
    )


def _speaker(board: Board, who: str) -> Combatant:
    """A side knows what its first member does."""
    for each in (*board.standing, *board.combatants):
        if who in (each.id, side_id(each.side)):
            found: Combatant = each
            return found
    raise InputError("this is a ruling, and the GM has no side to advise")
