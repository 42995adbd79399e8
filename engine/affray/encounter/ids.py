"""Giving every combatant an id and a name of its own."""

from collections import Counter
from collections.abc import Sequence

from affray.core.model.combatants import GM
from affray.core.names import slug
from affray.encounter.model import Entry


def name_everyone(entries: Sequence[Entry]) -> list[tuple[str, str]]:
    """An id and a name for each copy of each entry, in order.

    Copies are numbered. Where that leaves two alike, the side tells them apart, then a number.
    """
    groups = {slug(entry.name) for entry in entries if entry.count > 1}
    wanted = [
        (entry, f"{entry.name} {number}" if entry.count > 1 else entry.name)
        for entry in entries
        for number in range(1, entry.count + 1)
    ]
    claims = Counter(slug(name) for _, name in wanted)
    claims_on_side = Counter((slug(name), entry.side) for entry, name in wanted)
    claims_by_copies = Counter(slug(name) for entry, name in wanted if entry.count > 1)

    def keeps_name(entry: Entry, key: str) -> bool:
        if entry.count > 1:
            return claims_by_copies[key] == 1
        return claims[key] == 1 and key not in groups and key not in (GM.id, "")

    taken = {slug(name) for entry, name in wanted if keeps_name(entry, slug(name))}
    tries: Counter[str] = Counter()
    named = []
    for entry, name in wanted:
        key = slug(name)
        if keeps_name(entry, key):
            named.append((key, name))
            continue
        stem = key or "combatant"
        side_is_enough = claims_on_side[key, entry.side] == 1 or claims_by_copies[key] == 1
        mark = entry.side if side_is_enough and slug(entry.side) else ""
        while not mark or f"{stem}-{slug(mark)}" in taken:
            tries[stem] += 1
            mark = str(tries[stem])
        taken.add(f"{stem}-{slug(mark)}")
        named.append((f"{stem}-{slug(mark)}", f"{name} ({mark})" if key else name))
    return named
