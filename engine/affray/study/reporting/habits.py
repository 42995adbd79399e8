"""How the fights went: how long they lasted, and what the fighters chose to do."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import ceil

from affray.core.names import plural_of
from affray.report.document import Chart, Figure, Series
from affray.study.reporting.figures import in_words, percent
from affray.study.results import Result

_MOST_COLUMNS = 15


def usual_length(results: Sequence[Result]) -> str:
    """Each system counts in its own unit."""
    lengths = [f"{each.length.mean:.0f} {plural_of(each.length.unit).lower()}" for each in results]
    if len(set(lengths)) == 1:
        return f"A fight lasts about {lengths[0]}."
    under = (f"{length} under {each.name}" for length, each in zip(lengths, results, strict=True))
    return f"A fight lasts about {', '.join(under)}."


def length_charts(results: Sequence[Result]) -> Iterator[Chart]:
    """One for each rule set, since lengths compare only within one."""
    for ruleset in dict.fromkeys(result.ruleset for result in results):
        alike = [result for result in results if result.ruleset == ruleset]
        longest = max(1, *(max(result.length.counts) for result in alike))
        width = ceil(longest / _MOST_COLUMNS)
        starts = range(1, longest + 1, width)
        yield Chart(
            "columns",
            tuple(f"{start}-{start + width - 1}" if width > 1 else str(start) for start in starts),
            tuple(Series(each.name, _lengths(each, width, len(starts))) for each in alike),
            title=f"How long it takes in {ruleset}",
            label_title=plural_of(alike[0].length.unit).capitalize(),
            value_title="Share of fights",
            detail=True,
        )


def _lengths(result: Result, width: int, columns: int) -> tuple[Figure, ...]:
    fights: Counter[int] = Counter()
    for rounds, count in result.length.counts.items():
        fights[max(rounds - 1, 0) // width] += count
    shares = (fights[column] / result.fights for column in range(columns))
    return tuple(Figure(percent(each), each) for each in shares)


def what_gets_used(results: Sequence[Result]) -> Iterator[str]:
    """Only what was used: most of a game's actions have no place in any one encounter."""
    for result in results:
        chosen = {rule: n for rule, n in result.actions.items() if rule not in result.passes}
        if used := _per_fight(chosen, result.fights):
            yield f"{result.name}: {used}."
        for plugin, rules in result.house_rules.items():
            if used := _per_fight(rules, result.fights):
                yield f"{result.name}, by the house rule {plugin}: {used}."


def _per_fight(counts: Mapping[str, int], fights: int) -> str:
    def often(times: int) -> str:
        return f"{times / fights:.1f}" if times >= fights / 10 else f"{times:,} in all"

    ranked = Counter(counts).most_common()
    return ", ".join(f"{in_words(rule)} {often(times)}" for rule, times in ranked if times)
