"""Engagement Groups."""

from collections.abc import Collection, Hashable, Iterable
from typing import TypeVar

from affray import Board, Fight, Record
from affray_melee_phase.combatant import Character
from affray_melee_phase.registry import rules
from affray_melee_phase.rules.reach import foes_in_reach
from affray_melee_phase.rules.zones import foes_controlled
from affray_melee_phase.state import Engagement

T = TypeVar("T", bound=Hashable)


class MeleeRound(Record):
    """Melee Round `number`, from 1, of the `rounds` that this Turn has."""

    number: int
    rounds: int


class Group(Record):
    """An Engagement Group as it was when the Melee Round began, in the encounter's order."""

    members: tuple[Character, ...]


@rules.step("printed")
def find_groups(fight: Fight[Character], melee_round: MeleeRound) -> list[Group]:
    """Standing in a foe's Zone of Control Engages both. A group is everyone linked in that way,
    directly or through others.
    """
    engaged = [(who, foe) for who in fight.standing for foe in foes_controlled(fight, who)]
    return [Group(tuple(each)) for each in clusters(fight.standing, engaged) if len(each) > 1]


def clusters(items: Iterable[T], links: Iterable[tuple[T, T]]) -> list[list[T]]:
    """The items, parted into those that links join. Their order is kept."""
    joined: dict[T, list[T]] = {}
    for one, other in links:
        kept = joined.get(one) or joined.setdefault(one, [one])
        merged = joined.get(other) or joined.setdefault(other, [other])
        if kept is not merged:
            if len(kept) < len(merged):
                kept, merged = merged, kept
            kept += merged
            for item in merged:
                joined[item] = kept
    found: dict[T, list[T]] = {}
    for item in items:
        found.setdefault(joined[item][0] if item in joined else item, []).append(item)
    return list(found.values())


def foes_in_group(board: Board[Character], who: Character) -> Collection[Character]:
    """This character's foes who still stand in the Engagement Group that is being resolved."""
    # Each group is a new slice, so its survey is never mistaken for that of another.
    return board.survey(board.get(Engagement).foes_by_side)[who.side]


def targets_in_reach(board: Board[Character], who: Character) -> list[Character]:
    """The unblocked foes in the group for whom this character's weapon is Optimal or too long."""
    group = foes_in_group(board, who)
    return [foe for foe in foes_in_reach(board, who) if foe in group]
