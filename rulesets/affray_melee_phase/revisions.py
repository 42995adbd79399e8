"""Rules that were corrected, and how each shows where an older log first parts from them."""

from typing import TypeGuard

from affray import Declared, Event, Moved, Rolled
from affray_melee_phase.events.attacks import AttackDrawn, AttackWaited, Exposed
from affray_melee_phase.events.movement import Faced
from affray_melee_phase.events.rounds import GroupPicked, MeleeRoundBegan
from affray_melee_phase.registry import rules

_DRAWN = ("free_attack", "drawn_attack")


@rules.revision(1, "find_groups")
def engaged_however_they_face(logged: Event | None, expected: Event | None) -> bool:
    """Foes who could reach each other by turning are now Engaged, as are those who could along the
    side between two occupied hexes, and one in Close Quarters Engages nobody outside its hex.
    """
    if isinstance(logged, GroupPicked) and isinstance(expected, GroupPicked):
        return logged.members != expected.members
    if _walks(logged) or _walks(expected):
        return False
    return (
        _only_one_is(GroupPicked, logged, expected)
        or _only_one_is(MeleeRoundBegan, logged, expected)
        or _asked_otherwise(logged, expected, "next_group")
    )


@rules.revision(1, "walk")
def moving_inside_a_zone(logged: Event | None, expected: Event | None) -> bool:
    """In the Movement Phase, moving out of any hex of a foe's Zone of Control now draws its attack,
    even for another hex of that zone.
    """
    return _asks(expected, "free_attack") and _asked_otherwise(logged, expected, "free_attack")


@rules.revision(1, "attacked_from_outside")
def vigor_alone(logged: Event | None, expected: Event | None) -> bool:
    """One in Close Quarters now has its Vigor alone as Melee Defense against those outside."""
    return isinstance(expected, Exposed) and not isinstance(logged, Exposed | AttackWaited)


@rules.revision(1, "is_unblocked")
def nothing_outside_the_hex(logged: Event | None, expected: Event | None) -> bool:
    """Those in Close Quarters can no longer attack or control anything outside their hex."""
    if isinstance(expected, AttackWaited):
        return _rolls_attack(logged, expected.who)
    if _asks(logged, "melee_action") and _asks(expected, "melee_action"):
        return logged.answer != expected.answer and logged.answer in ("cleave", "grapple")
    return _zone_or_reach_differs(logged, expected) or (
        _asks(logged, *_DRAWN) and _asked_otherwise(logged, expected, *_DRAWN)
    )


@rules.revision(1, "stray_blow")
def between_two_occupied_hexes(logged: Event | None, expected: Event | None) -> bool:
    """Reach and Zones of Control now pass along the side between two occupied hexes, where an
    Attack Result of 0 strikes one of their occupants.
    """
    if isinstance(logged, AttackWaited):
        return isinstance(expected, Exposed) or _rolls_attack(expected, logged.who)
    return (
        _zone_or_reach_differs(logged, expected)
        or (_asks(expected, "drawn_attack") and _asked_otherwise(logged, expected, "drawn_attack"))
        or (_asks(expected, "next_roll") and _asked_otherwise(logged, expected, "next_roll"))
        or (_asks(expected, "face") and not _asks(logged, "face"))
        or (isinstance(expected, Faced) and not isinstance(logged, Faced))
    )


def _zone_or_reach_differs(logged: Event | None, expected: Event | None) -> bool:
    """A move ends elsewhere, or there are other targets. Two events cannot show which of the
    corrections to Close Quarters and to hex sides did that, so both are named.
    """
    if _walks(logged) and _walks(expected):
        return logged.to != expected.to
    if _walks(logged) or _walks(expected):
        return not _asks(logged, *_DRAWN) and not _asks(expected, *_DRAWN)
    questions = ("move_to", "maneuver_to", "grapple_target", "cleave_target")
    return _asked_otherwise(logged, expected, *questions) or _only_one_is(
        AttackDrawn, logged, expected
    )


def _asks(event: Event | None, *questions: str) -> TypeGuard[Declared]:
    return isinstance(event, Declared) and event.question in questions


def _asked_otherwise(logged: Event | None, expected: Event | None, *questions: str) -> bool:
    """Whether one of these questions is new, gone, put to another, or has lost its answer."""
    old, new = (
        (event.who, event.question, event.answer) if _asks(event, *questions) else None
        for event in (logged, expected)
    )
    return old != new


def _only_one_is(kind: type[Event], logged: Event | None, expected: Event | None) -> bool:
    return isinstance(logged, kind) != isinstance(expected, kind)


def _walks(event: Event | None) -> TypeGuard[Moved]:
    return isinstance(event, Moved) and event.rule == "melee-phase.walk"


def _rolls_attack(event: Event | None, who: str) -> bool:
    return isinstance(event, Rolled) and (event.who, event.purpose) == (who, "attack")
