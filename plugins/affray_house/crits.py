"""Critical hits on a natural 20: double dice, or a result from a table of your own."""

from typing import Annotated

from affray import DAMAGE, Dice, Fight, Record, Rules, Scored, Terms, also, hookimpl, plus, times


class Crit(Record):
    roll: Annotated[range, also("up to")]  # `7-14`, or only the highest roll that gives this row.
    effect: Annotated[str, also("result", "description")]
    multiplier: Annotated[int, also("times")] = 1
    extra: Dice = Dice("0")


@hookimpl
def affray_register_rules(rules: Rules) -> None:
    lowest = rules.option("lowest", 20, "The lowest natural roll on which a hit is critical.")
    table = rules.rows_option(
        "table", Crit, "A file of roll, effect, multiplier, extra.", by="roll", rolled=True
    )

    @rules.modifier(DAMAGE)
    def critical_hit(fight: Fight, hit: Scored) -> Terms:
        """A critical hit multiplies the damage dice, and on a table may add to them."""
        if not hit.natural or hit.natural < fight.option(lowest):
            return None
        rows = fight.option(table)
        if not rows:
            fight.note(hit.actor, "A critical hit!")
            return times(2, "critical hit", only="dice")
        dice, highest = rows[0].roll[0], rows[-1].roll[-1]
        rolled = fight.roll(hit.actor, f"{dice}d{highest // dice}", "crit")
        crit = next(row for row in rows if rolled <= row.roll[-1])
        fight.note(hit.actor, f"A critical hit: {crit.effect}.")
        extra = fight.roll(hit.actor, crit.extra, "crit_damage")
        return times(crit.multiplier, crit.effect, only="dice"), plus(extra, crit.effect)

    rules.revision(
        1,
        "critical_hit",
        "A table that starts above 1, as 2 to 12 does, is rolled on several dice.",
    )
