"""The data of one fight, which Boards read and States change."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any, Literal

from msgspec.structs import force_setattr

from affray.core import limits
from affray.core.errors import RuleError
from affray.core.model.afflictions import Affliction
from affray.core.model.combatants import Combatant, Side, may_know, side_id
from affray.core.model.field import Cell, Field
from affray.core.model.proximity import Blocks

Outcome = Literal["win", "draw", "unfinished"]
INDEXED = frozenset({"at", "standing", "side"})
"""The fields of a combatant that the indexes depend on."""
_OPEN_GROUND = Field()


class Store:
    """The data behind every Board of one fight, with the indexes that keep look-ups short."""

    __slots__ = (
        "afflictions", "allies", "audiences", "awaited", "blocks", "by_id", "combatant_type",
        "counts", "field", "figures", "foes", "occupants", "over", "retreating", "round",
        "secret_to", "sides", "slices", "standing", "surveys",
    )  # fmt: skip

    def __init__(self, combatant_type: type[Combatant] = Combatant) -> None:
        self.combatant_type = combatant_type
        self.round = 0
        self.field = _OPEN_GROUND
        self.sides: dict[str, Side] = {}
        self.by_id: dict[str, Any] = {}
        self.slices: defaultdict[type, dict[str, Any]] = defaultdict(dict)
        self.audiences: dict[type, dict[str, tuple[str, ...]]] = {}
        """Who knows each secret slice. A kind that has no secret is not in it."""
        self.secret_to: tuple[str, ...] | None = None
        self.standing: tuple[Any, ...] = ()
        self.allies: dict[str, tuple[Any, ...]] = {}
        self.foes: dict[str, tuple[Any, ...]] = {}
        self.occupants: dict[Cell, tuple[Any, ...]] = {}
        self.blocks: Blocks | None = None
        self.surveys: dict[object, Any] = {}
        self.over = False
        self.retreating: set[str] = set()
        self.afflictions: dict[str, tuple[Affliction, ...]] = {}
        self.counts: dict[tuple[str, str], Mapping[str, tuple[int, int | None]]] = {}
        """By combatant and counter, then by plugin: the uses left, and the only round for that."""
        self.figures: dict[str, Mapping[str, Any]] = {}
        self.awaited: dict[str, Any] = {}
        """The `Awaited` event of each combatant who has yet to join."""

    def copy(self) -> Store:
        twin = Store(self.combatant_type)
        twin.round, twin.field, twin.sides = self.round, self.field, self.sides.copy()
        twin.by_id = {key: copy(combatant) for key, combatant in self.by_id.items()}
        twin.afflictions, twin.counts = self.afflictions.copy(), self.counts.copy()
        twin.figures, twin.awaited = self.figures.copy(), self.awaited.copy()
        twin.retreating = self.retreating.copy()
        for kind, secrets in self.audiences.items():
            twin.audiences[kind] = secrets.copy()
        for kind, values in self.slices.items():
            twin.slices[kind] = values.copy()
        twin.occupants = {
            cell: tuple([twin.by_id[each.id] for each in here])
            for cell, here in self.occupants.items()
        }
        twin.count_standing()
        return twin

    def known_to(self, viewers: Sequence[Combatant]) -> Store:
        """A copy without the slices that are secret from all of the viewers."""
        twin = self.copy()
        for kind, secrets in self.audiences.items():
            for key, audience in secrets.items():
                if not any(may_know(audience, viewer) for viewer in viewers):
                    del twin.slices[kind][key]
                    twin.forget_audience(kind, key)
        return twin

    def forget_audience(self, kind: type, key: str) -> None:
        secrets = self.audiences[kind]
        secrets.pop(key, None)
        if not secrets:
            del self.audiences[kind]

    def enlist(self, combatant: Combatant) -> None:
        side = combatant.side
        if len(self.by_id) >= limits.COMBATANTS or combatant.id in self.by_id:
            raise RuleError(f"each combatant joins once, and the limit is {limits.COMBATANTS:,}")
        self.by_id[combatant.id] = combatant
        self.sides.setdefault(side, Side(side_id(side), side))
        self.standing += (combatant,)
        self.allies[side] = (*self.allies.get(side, ()), combatant)
        self.foes = {}
        self._place(combatant)
        self.awaited.pop(combatant.id, None)
        if self.round:
            self._judge_whether_over()

    def expect(self, combatant_id: str, side: str, awaited: object) -> None:
        self.awaited[combatant_id] = awaited
        self.sides.setdefault(side, Side(side_id(side), side))
        self.allies.setdefault(side, ())

    def update_indexed(self, combatant: Combatant, changes: Mapping[str, Any]) -> None:
        """Change fields of which some are `INDEXED`, and keep the indexes true."""
        was_standing = combatant.standing
        self._lift(combatant)
        for name, value in changes.items():
            force_setattr(combatant, name, value)
        self._place(combatant)
        if "side" in changes or (combatant.standing and not was_standing):
            self.count_standing()
        elif was_standing and not combatant.standing:
            self._strike_off(combatant)

    def _lift(self, combatant: Combatant) -> None:
        """Take a combatant out of the indexes of places, before it moves or falls."""
        others = [each for each in self.occupants.pop(combatant.at, ()) if each is not combatant]
        if others:
            self.occupants[combatant.at] = tuple(others)
        if self.blocks:
            self.blocks.lift(combatant)

    def _place(self, combatant: Combatant) -> None:
        self.surveys = {}
        if combatant.standing:
            self.occupants[combatant.at] = (*self.occupants.get(combatant.at, ()), combatant)
        if self.blocks:
            self.blocks.place(combatant)

    def count_standing(self) -> None:
        self.standing = tuple([each for each in self.by_id.values() if each.standing])
        members: dict[str, list[Any]] = {name: [] for name in self.sides}
        for each in self.standing:
            members[each.side].append(each)
        self.allies = {name: tuple(side) for name, side in members.items()}
        self.foes = {}
        self._judge_whether_over()

    def _strike_off(self, combatant: Combatant) -> None:
        """What `count_standing` would find after one has dropped, without counting them all."""
        self.standing = _without(self.standing, combatant)
        self.allies[combatant.side] = _without(self.allies[combatant.side], combatant)
        self.foes = {
            side: foes if side == combatant.side else _without(foes, combatant)
            for side, foes in self.foes.items()
        }
        self._judge_whether_over()

    def _judge_whether_over(self) -> None:
        sides_standing = sum(map(bool, self.allies.values()))
        self.over = bool(self.allies) and sides_standing < 2 and not self.awaited

    def outcome(self) -> tuple[Outcome, str | None]:
        """How the fight would be scored if it stopped now, and who would have won."""
        if not self.over:
            return "unfinished", None
        return ("win", self.standing[0].side) if self.standing else ("draw", None)

    def snapshot(self) -> str:
        """All that events have made of the fight, as text that later changes cannot reach."""
        slices = sorted(
            repr((key, value, self.audiences.get(kind, {}).get(key)))
            for kind, values in self.slices.items()
            for key, value in values.items()
        )
        kept = (self.afflictions, self.counts, self.figures, list(self.awaited))
        return repr((self.round, list(self.by_id.values()), slices, kept, sorted(self.retreating)))


def _without(combatants: tuple[Any, ...], gone: Combatant) -> tuple[Any, ...]:
    index = combatants.index(gone)
    return combatants[:index] + combatants[index + 1 :]
