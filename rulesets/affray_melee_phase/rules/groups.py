"""Engagement Groups."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import TypeVar

from affray import Board, Fight, Record, Situation
from affray_melee_phase.combatant import Character, zone_reach
from affray_melee_phase.ground import apart, foes_in_sight
from affray_melee_phase.registry import rules
from affray_melee_phase.rules.reach import foes_in_reach
from affray_melee_phase.rules.zones import foes_at_hand, in_close_quarters
from affray_melee_phase.state import Engagement, Turn

T = TypeVar("T", bound=Hashable)

engage_one_short = rules.option(
    "engage_one_short",
    False,
    "Two foes whose weapons are each one hex short of the other are Engaged.",
    readings=(True,),
)


class MeleeRound(Record):
    """Melee Round `number`, from 1, of the `rounds` that this Turn has."""

    number: int
    rounds: int


class Group(Record):
    """An Engagement Group as it was when the Melee Round began, in the encounter's order."""

    members: tuple[Character, ...]


@rules.step("printed")
def find_groups(fight: Fight[Character], melee_round: MeleeRound) -> list[Group]:
    """A group is everyone who is Engaged with one another, directly or through others."""
    engaged = fight.run(find_engagements, melee_round)
    return [Group(tuple(each)) for each in clusters(fight.standing, engaged) if len(each) > 1]


@rules.step()
def find_engagements(
    fight: Fight[Character], melee_round: MeleeRound
) -> list[tuple[Character, Character]]:
    """Two foes are Engaged if either is in the other's Zone of Control, or would be once the other
    had turned, since turning is free.
    """
    engages = _foes_engaged_one_short if fight.option(engage_one_short) else _foes_engaged
    return [(who, foe) for who in fight.standing for foe in engages(fight, who)]


def _foes_engaged(board: Board[Character], who: Character) -> Sequence[Character]:
    return foes_at_hand(board, who, zone_reach(who))


def _foes_engaged_one_short(board: Board[Character], who: Character) -> Sequence[Character]:
    """As `_foes_engaged`, and those who could trade attacks with it from one hex short."""
    both_short = [
        foe
        for foe in foes_at_hand(board, who, who.reach + 1)
        if apart(who.at, foe.at) == who.reach + 1 == foe.reach + 1
        and not in_close_quarters(board, foe)
    ]
    return [*_foes_engaged(board, who), *both_short]


def is_engaged(now: Situation[Character], who: Character) -> bool:
    """Whether this character would be in an Engagement Group if a Melee Round began now."""
    if _foes_engaged(now, who):
        return True
    near = foes_in_sight(now, who, now.get(Turn).longest_reach + 1)
    if not near:
        return False
    engages = _foes_engaged_one_short if now.option(engage_one_short) else _foes_engaged
    return any(who in engages(now, foe) for foe in near)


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
