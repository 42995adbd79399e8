"""Figures in plain words. The terminal and the pages share these, so they never disagree."""

from collections.abc import Iterable, Mapping, Sequence

from affray.core.names import listing, plural, plural_of
from affray.rulebook.muster import PLAYED
from affray.study.comparison import Comparison
from affray.study.intervals import Difference, Interval, mean_count, quantiles
from affray.study.losses import Losses
from affray.study.results import Length, Result, favoured_in

_MOST_COMBATANTS_LISTED = 16
WARNINGS_TITLE = "Warning: these figures do not tell the whole story"


def percent(share: float) -> str:
    """Never rounded to none or all unless it was none or all."""
    if 0 < share < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= share < 1 else f"{share:.1%}"


def span(interval: Interval) -> str:
    return f"{100 * interval.low:.1f} to {100 * interval.high:.1f}"


def signed_span(change: Interval) -> str:
    return f"{100 * change.low:+.1f} to {100 * change.high:+.1f}"


def verdict(result: Result) -> str:
    if favoured := favoured_in(result):
        return f"the odds favour {favoured}"
    if 2 * result.unfinished > result.fights:
        return "most fights never finish"
    return (
        "most fights are drawn" if 2 * result.draws > result.fights else "it is too close to call"
    )


def casualty_groups(comparison: Comparison) -> list[tuple[str, str, list[str]]]:
    """Name, side and ids for each row of casualties. In a crowd, copies share a row."""
    crowded = len(comparison.combatants) > _MOST_COMBATANTS_LISTED
    groups: dict[tuple[str, str], list[str]] = {}
    for each in comparison.combatants:
        name = each.name.rstrip("0123456789 ") if crowded else each.name
        groups.setdefault((name, each.side), []).append(each.id)
    return [(name, side, ids) for (name, side), ids in groups.items()]


def stopped_early(things: str, error: str | None) -> str:
    cause = f"stopped by an error ({error})" if error else "interrupted"
    return f"PARTIAL: {cause}, so these are only the {things} finished by then."


def left_out(reasons: Mapping[str, str]) -> list[str]:
    return [f"{spec} is left out: {why}" for spec, why in reasons.items()]


def headline(comparison: Comparison) -> str:
    fights = plural(comparison.results[0].fights, "fight")
    each = " under each rule spec" if len(comparison.results) > 1 else ""
    return f"{fights}{each}, seed {comparison.seed}"


def caveats(comparison: Comparison) -> list[str]:
    """What a reader must know before trusting the figures."""
    said = left_out(comparison.left_out)
    if comparison.partial:
        said.insert(0, stopped_early("fights", comparison.error))
    elif (precision := comparison.precision) and precision.reached > precision.wanted:
        said.append(
            f"Stopped at the cap of {precision.cap:,} fights, with a margin of "
            f"{precision.reached:.2f} points and not the {precision.wanted:g} asked for."
        )
    return said


def length(of: Length) -> str:
    return f"{of.mean:.1f} {plural_of(of.unit)} (9 in 10 last {of.low} to {of.high})"


def differences(result: Result) -> list[str]:
    """A sentence per side. With two sides whose changes mirror each other, one says it all."""
    no_rule_came_up = result.never_used and len(result.never_used) == len(result.house_rules)
    if no_rule_came_up and not result.flipped:
        unused = listing(result.never_used)
        return [
            f"{unused} was never used, or never made a difference, "
            "so these fights say nothing about it."
        ]
    changes = result.difference or {}
    sentences = [_difference(side, change) for side, change in changes.items()]
    if len(changes) == 2 and _mirror_each_other(*changes.values()):
        return sentences[:1]
    return sentences


def _mirror_each_other(one: Difference, other: Difference) -> bool:
    return one.detectable == other.detectable and abs(one.estimate + other.estimate) < 0.01


def _difference(side: str, change: Difference) -> str:
    if change.detectable:
        return _moves(f"The win rate of {side}", change)
    figures = f"{100 * change.estimate:+.1f} points; 95% interval {signed_span(change)}"
    return f"No detectable difference for {side} ({figures})."


def changes_in_cost(result: Result) -> list[str]:
    """A sentence for each change in a side's losses or health that is beyond chance."""
    said = []
    for side, losses in result.losses.items():
        changes = {
            f"For {side}, the chance of losing someone": losses.any_difference,
            f"The health left to {side}": losses.health_difference,
        }
        said += [_moves(what, by) for what, by in changes.items() if by and by.detectable]
    return said


def _moves(what: str, change: Difference) -> str:
    direction = "rises" if change.estimate > 0 else "falls"
    points = f"{100 * abs(change.estimate):.1f} points"
    return f"{what} {direction} by {points} (95% interval {signed_span(change)})."


def how_many_fall(losses: Losses) -> str:
    """The mean, and the range that holds nine fights in ten."""
    mean, (low, high) = mean_count(losses.counts), quantiles(losses.counts, (0.05, 0.95))
    return f"{mean:.1f} ({low} to {high})" if low < high else f"{mean:.1f}"


def choices(result: Result) -> dict[str, dict[str, int]]:
    """How often each action was chosen, by menu. Doing nothing is not an action."""
    return {
        menu: {rule: result.actions[rule] for rule in actions if rule not in result.passes}
        for menu, actions in result.menus.items()
    }


def pairing(result: Result) -> str:
    if result.flipped is None:
        return "Different systems, so not paired."
    return f"Paired on the same dice: {plural(result.flipped, 'fight')} ended differently."


def per_fight(times: int, fights: int) -> str:
    if not times:
        return "never used"
    mean = times / fights
    return f"{mean:.1f}" if mean >= 0.1 else f"{times:,} in all"


def short_name(rule: str, result: Result) -> str:
    """A rule's id as a player would say it. A house rule's keeps its plugin's name."""
    plugin, _, name = rule.rpartition(".")
    words = name.replace("_", " ")
    return words if plugin in (result.ruleset, words) else f"{words} ({plugin})"


def readings(result: Result) -> list[str]:
    """What the rule set derived, assumed and ignored in this encounter."""
    derived = [note.name for note in result.notes if note.origin == "derived"]
    said = [f"Derived: {', '.join(derived).replace('_', ' ')}."] if derived else []
    for origin in ("assumed", "ignored"):
        said += [
            f"{origin.capitalize()} {note.name.replace('_', ' ')} ({listing(note.who)}): "
            f"{note.why.rstrip('.')}."
            for note in result.notes
            if note.origin == origin
        ]
    return said


def own_caveats(results: Iterable[Result]) -> list[str]:
    """What each rule set itself says of its odds."""
    return list(dict.fromkeys(result.caveat for result in results if result.caveat))


def footnotes(results: Sequence[Result]) -> list[str]:
    """Those caveats, and each trait that some rule plays, which the spec need not have named."""
    notes = [note for result in results for note in result.notes if note.name == PLAYED]
    bearers: dict[str, list[str]] = {}
    for note in notes:
        bearers.setdefault(note.why, []).extend(note.who)
    played = [f"{listing(dict.fromkeys(who))}: {why}." for why, who in bearers.items()]
    return [*own_caveats(results), *played]


def spell_value(value: object) -> str:
    """A figure of a sheet, or the value of an option."""
    if isinstance(value, bool) or value is None:
        return {True: "yes", False: "no", None: "none"}[value]
    if isinstance(value, dict):
        return ", ".join(f"{key} {spell_value(each)}" for key, each in value.items())
    if isinstance(value, list):
        return ", ".join(map(spell_value, value)) or "none"
    return str(value)
