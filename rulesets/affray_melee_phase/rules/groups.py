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
    cluster_of = {item: [item] for item in items}
    for one, other in links:
        larger, smaller = cluster_of[one], cluster_of[other]
        if larger is smaller:
            continue
        if len(larger) < len(smaller):
            larger, smaller = smaller, larger
        larger += smaller
        for item in smaller:
            cluster_of[item] = larger
    # Merging has shuffled each cluster, so gather them again under their first items.
    in_order: dict[T, list[T]] = {}
    for item, cluster in cluster_of.items():
        in_order.setdefault(cluster[0], []).append(item)
    return list(in_order.values())


def foes_in_group(board: Board[Character], who: Character) -> Collection[Character]:
    """This character's foes who still stand in the Engagement Group that is being resolved."""
    # A survey is filed under its function. This one is bound to the present group's slice, so the
    # next group gets a survey of its own.
    return board.survey(board.get(Engagement).foes_by_side)[who.side]


def targets_in_reach(board: Board[Character], who: Character) -> list[Character]:
    """The unblocked foes in the group for whom this character's weapon is Optimal or too long."""
    group = foes_in_group(board, who)
    return [foe for foe in foes_in_reach(board, who) if foe in group]
