"""What a fight cost each side: how many fell, and how much health was left."""

from collections import Counter

from affray.core.model.records import Record
from affray.core.model.store import Store
from affray.rulebook.stage import Stage
from affray.study.intervals import (
    Difference,
    Interval,
    mean_of,
    paired_difference,
    unpaired_difference,
    wilson,
)

# Health is counted in whole parts, because sums of floats would depend on how fights are batched.
_PARTS = 1_000


class Toll(Record, gc=False):
    """One side's, in one fight. `health` is the mean of its members', in thousandths."""

    side: str
    fell: int
    health: int

    def less(self, baseline: "Toll") -> "Toll":
        """The change in whether anyone fell (-1, 0 or 1), and in health."""
        any_fell = bool(self.fell) - bool(baseline.fell)
        return Toll(self.side, any_fell, self.health - baseline.health)


class Losses(Record, omit_defaults=True):
    """`any` is the chance that someone on the side falls, and `counts` the fights by how many did.

    `health_left` is the mean share at the end, with the fallen as 0; it is None if the rule set has
    no Health. The differences are from the baseline, and health is compared only within a system.
    """

    any: Interval
    counts: dict[int, int]
    health_left: Interval | None
    any_difference: Difference | None = None
    health_difference: Difference | None = None


def unhurt(side: str) -> Toll:
    return Toll(side, 0, _PARTS)


def tolls_of(store: Store, stage: Stage) -> list[Toll]:
    """Those whom a plugin brought in do not count: a summoned skeleton is no loss to the party."""
    health, own = stage.rulebook.ruleset.health, stage.muster.typical
    tolls = []
    for side in stage.sides:
        members = fell = 0
        left = 0.0
        for each in store.by_id.values():
            if each.side != side or each.id not in own:
                continue
            members += 1
            if not (each.standing or each.fled):
                fell += 1
            elif health:
                left += min(1.0, max(0.0, health.share(each)))
        # A side that has not yet arrived is unhurt.
        tolls.append(Toll(side, fell, round(_PARTS * left / members)) if members else unhurt(side))
    return tolls


def losses_of(side: str, tolls: Counter[Toll], *, has_health: bool) -> Losses:
    fell, health = _apart(side, tolls)
    return Losses(
        any=wilson(fell.total() - fell[0], fell.total()),
        counts=dict(sorted(fell.items())),
        health_left=mean_of(health, 0, 1) if has_health else None,
    )


def with_paired_differences(losses: Losses, side: str, changes: Counter[Toll]) -> Losses:
    fell, health = _apart(side, changes)
    change = mean_of(health, -1, 1)
    in_health = Difference(change.estimate, change.low, change.high, paired=True)
    return losses.replace(
        any_difference=paired_difference(fell[1], fell[-1], fell.total()),
        health_difference=in_health if losses.health_left else None,
    )


def with_unpaired_difference(losses: Losses, side: str, baseline: Counter[Toll]) -> Losses:
    was, _ = _apart(side, baseline)
    fights = was.total()
    now = fights - losses.counts.get(0, 0)
    return losses.replace(any_difference=unpaired_difference(now, fights - was[0], fights))


def _apart(side: str, tolls: Counter[Toll]) -> tuple[Counter[int], dict[float, int]]:
    """A side's fights by how many fell, and by its share of health."""
    fell: Counter[int] = Counter()
    health: Counter[int] = Counter()
    for toll, fights in tolls.items():
        if toll.side == side:
            fell[toll.fell] += fights
            health[toll.health] += fights
    return fell, {parts / _PARTS: fights for parts, fights in health.items()}
