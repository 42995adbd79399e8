"""Counts from many fights. They only add, so it cannot matter who ran which fight."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from affray.core.referee import Referee
from affray.core.state import Outcome

Ending = tuple[Outcome, str | None]
FLIPS_KEPT = 3


@dataclass(slots=True)
class Tally:
    """`changes` counts the fights that ended one way under the baseline and another way here."""

    fights: int = 0
    endings: Counter[Ending] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    fallen: Counter[str] = field(default_factory=Counter)
    fled: Counter[str] = field(default_factory=Counter)
    fired: Counter[str] = field(default_factory=Counter)
    changed: Counter[str] = field(default_factory=Counter)
    newcomers: dict[str, tuple[str, str]] = field(default_factory=dict)
    """The name and side of each combatant whom a plugin brought in to any fight, by id."""
    changes: Counter[tuple[Ending, Ending]] = field(default_factory=Counter)
    flips: list[tuple[int, Ending, Ending]] = field(default_factory=list)

    def count(self, referee: Referee, expected: Collection[str]) -> Ending:
        store = referee.store
        ending = store.outcome()
        self.fights += 1
        self.endings[ending] += 1
        self.lengths[store.round] += 1
        for key, combatant in store.by_id.items():
            if key not in expected:
                self.newcomers.setdefault(key, (combatant.name, combatant.side))
            if not combatant.standing:
                (self.fled if combatant.fled else self.fallen)[key] += 1
        for rule, times in referee.trace.fired.items():
            self.fired[rule] += times
        for rule, times in referee.trace.changed.items():
            self.changed[rule] += times
        return ending

    def count_change(self, number: int, was: Ending, now: Ending) -> None:
        self.changes[was, now] += 1
        if len(self.flips) < FLIPS_KEPT:
            self.flips.append((number, was, now))

    def __add__(self, later: Tally) -> Tally:
        return Tally(
            self.fights + later.fights,
            self.endings + later.endings,
            self.lengths + later.lengths,
            self.fallen + later.fallen,
            self.fled + later.fled,
            self.fired + later.fired,
            self.changed + later.changed,
            self.newcomers
            | {key: each for key, each in later.newcomers.items() if key not in self.newcomers},
            self.changes + later.changes,
            [*self.flips, *later.flips][:FLIPS_KEPT],
        )

    def wins(self, side: str) -> int:
        return self.endings["win", side]
