"""Things in an encounter that are valid, and probably not what was meant."""

from collections.abc import Iterator, Sequence

from affray.core.names import fold, match, nearest, quoted
from affray.encounter.model import Encounter, lineup_of
from affray.reading.places import Fault

_MOST_SIDES_COMPARED = 20


def likely_slips(encounter: Encounter, plugins: Sequence[str]) -> Iterator[str]:
    yield from lineup_of(encounter).unused
    yield from map(str, slips_in_keys(encounter, plugins))


def slips_in_keys(encounter: Encounter, plugins: Sequence[str]) -> Iterator[Fault]:
    yield from _tables_for_no_plugin(encounter, plugins)
    yield from _misspelt_sides(encounter)


def _tables_for_no_plugin(encounter: Encounter, plugins: Sequence[str]) -> Iterator[Fault]:
    tables = [recruit.entry.overrides for recruit in lineup_of(encounter).recruits]
    tables += [gear.overrides for gear in lineup_of(encounter).gear.values()]
    first_use = {name: place for each in tables[::-1] for name, (_, place) in each.items()}
    for name, place in first_use.items():
        if not match(name, plugins):
            close = nearest(name, plugins)
            hint = f"; did you mean {close!r}?" if close else ""
            cause = f"no rule set or house rule {quoted(name)} reads it"
            yield place.fault(f"{cause}, so this is unused{hint}")


def _misspelt_sides(encounter: Encounter) -> Iterator[Fault]:
    """With only two sides, both are meant. `Team 1` and `Team 2` are meant too."""
    if not 2 < len(encounter.sides) <= _MOST_SIDES_COMPARED:
        return
    entries = {recruit.entry.side: recruit.entry for recruit in lineup_of(encounter).recruits[::-1]}
    sides = [side for side in encounter.sides if fold(side).isalpha()]
    for index, side in enumerate(sides):
        if close := nearest(side, sides[:index], 0.81):
            cause = f"{quoted(side)} is a side of its own, and will fight {close!r}; is it a slip?"
            yield entries[side].places["side"].fault(cause)
