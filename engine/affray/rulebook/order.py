"""The order of phases and of patches: as declared with before and after, then as in the spec."""

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from typing import TypeVar

from affray.core.errors import PluginError
from affray.core.rules.parts import Part, Phase
from affray.rulebook.declarations import Order, Patch, PlacedPhase
from affray.rulebook.registry import Registry

P = TypeVar("P", bound=Part)


def order_patches(patches: Sequence[Patch]) -> list[Patch]:
    """Naming a plugin that is not in the spec is harmless, so a rule can be used without it."""
    follows = {
        patch: [
            other
            for other in patches
            if other is not patch and (_names(patch.after, other) or _names(other.before, patch))
        ]
        for patch in patches
    }
    return _sorted(follows)


def order_phases(registry: Registry) -> list[PlacedPhase]:
    phases = [phase for phase in registry.of(PlacedPhase) if not phase.opening]
    phases.sort(key=lambda phase: not phase.first)

    def neighbour(phase: PlacedPhase, wanted: Order) -> PlacedPhase | None:
        found = registry.find(wanted, phase.plugin, Phase) if wanted else None
        if found is not None and found not in phases:
            raise PluginError(f"{phase.id} cannot be placed by {found.id}, which is an opening")
        return phases[phases.index(found)] if found else None

    before = {phase: neighbour(phase, phase.before) for phase in phases}
    after = {phase: neighbour(phase, phase.after) for phase in phases}
    anchors = {phase: after[phase] or before[phase] for phase in phases}
    # Sorted only to report a cycle, which would send `with_attached` round for ever.
    _sorted({phase: [anchor] if anchor else [] for phase, anchor in anchors.items()})

    def with_attached(anchor: PlacedPhase) -> list[PlacedPhase]:
        attached = [phase for phase in phases if anchors[phase] is anchor]
        return [
            *(each for phase in attached if not after[phase] for each in with_attached(phase)),
            anchor,
            *(each for phase in attached if after[phase] for each in with_attached(phase)),
        ]

    laid = [each for phase in phases if not anchors[phase] for each in with_attached(phase)]
    # A phase that names both neighbours is attached to one; the other is enforced here.
    fixed = [phase for phase in laid if not anchors[phase]]
    follows = {
        phase: [other for other in laid if after[phase] is other or before[other] is phase]
        + (fixed[: fixed.index(phase)] if phase in fixed else [])
        for phase in laid
    }
    return _sorted(follows)


def _names(order: Order, patch: Patch) -> bool:
    return getattr(order, "id", order) in (patch.id, patch.plugin)


def _sorted(follows: dict[P, list[P]]) -> list[P]:
    """The given order, except that each part waits for those that it follows."""
    sorter = TopologicalSorter(follows)
    try:
        sorter.prepare()
    except CycleError as error:
        cycle = ", ".join(part.id for part in error.args[1][1:])
        raise PluginError(f"these rules each wait for another, in a cycle: {cycle}") from None
    given = list(follows)
    ordered: list[P] = []
    ready: list[P] = []
    while sorter.is_active():
        ready = sorted([*ready, *sorter.get_ready()], key=given.index)
        ordered.append(ready.pop(0))
        sorter.done(ordered[-1])
    return ordered
