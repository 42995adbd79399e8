"""Where everyone starts: where the encounter says, or else in lines that face each other."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from itertools import count, islice
from statistics import median_low

from affray.core.model.field import FEET_PER_CELL, Cell, Field
from affray.encounter.model import Entry
from affray.kit.squares import SQUARES
from affray.reading.places import Place, Problems

_RANKS_APART = 3
"""In cells, which is just outside a melee at the front."""


def place_everyone(
    entries: Sequence[Entry],
    field: Field,
    distance: int,
    place: Place,
    problems: Problems,
    *,
    apart: bool,
) -> list[Cell]:
    """A cell for each copy of each entry, in order. Copies gather round their entry's `at`."""
    taken = _claim_given_cells(entries, field, problems)
    gap = distance // FEET_PER_CELL
    fronts = {each.side for each in entries if each.profile.rank == "front" and not each.arrives}
    unplaced, behind = Counter({entry.side: 0 for entry in entries}), Counter[str]()

    def is_behind(entry: Entry) -> bool:
        return apart and not entry.at and entry.profile.rank == "back" and entry.side in fronts

    for entry in entries:
        (behind if is_behind(entry) else unplaced)[entry.side] += 0 if entry.at else entry.count
    if field.rows and (unplaced + behind).total() and gap >= len(field.rows[0]):
        most = (len(field.rows[0]) - 1) * FEET_PER_CELL
        problems.add(place, f"the sides cannot be {distance} feet apart; this map allows {most}")
    if problems.count:
        return []
    lines = _ranks_on_map(unplaced, field, gap) if field.rows else _lines_in_open(unplaced, gap)
    cells: dict[int, list[Cell]] = {}
    rears: dict[str, Iterator[Cell]] = {}
    for index, entry in sorted(enumerate(entries), key=lambda pair: is_behind(pair[1])):
        given = [] if entry.at is None else [entry.at]
        spare = lines[entry.side] if entry.at is None else _outward_from(entry.at, field)
        if is_behind(entry):
            if entry.side not in rears:
                rears[entry.side] = _rear(entry.side, behind[entry.side], taken, field, spare)
            spare = rears[entry.side]
        free = (cell for cell in spare if cell not in taken and field.is_open(cell))
        found = given + list(islice(free, entry.count - len(given)))
        if len(found) < entry.count:
            problems.add(entry.place, f"the map has no room for {entry.name}; enlarge it")
        taken.update(dict.fromkeys(found, entry))
        cells[index] = found
    return [cell for index in sorted(cells) for cell in cells[index]]


def _rear(
    side: str, size: int, taken: dict[Cell, Entry], field: Field, rest: Iterator[Cell]
) -> Iterator[Cell]:
    """A line behind the middle of the front rank. Where a map has no room for it, the free cells
    that are nearest to the front and farther than it from the foe, and then the `rest`.
    """
    ours = [at for at, each in taken.items() if each.side == side and each.profile.rank == "front"]
    theirs = [at for at, each in taken.items() if each.side != side]
    if not ours:
        yield from rest
        return
    column, row = median_low(x for x, _ in ours), median_low(y for _, y in ours)
    east_of_us = median_low(x for x, _ in theirs) - column if theirs else 1 - 2 * bool(column)
    back = -1 if east_of_us >= 0 else 1
    line = back * max(back * x for x, _ in ours) + back * _RANKS_APART
    if not field.rows:
        yield from _down_from(line, row - (size - 1) // 2)
        return
    around = [at for at in _outward_from((column, row), field) if (at[0] - column) * back > 0]
    yield from sorted(around, key=lambda at: (abs(at[0] - line), abs(at[1] - row)))
    yield from rest


def _claim_given_cells(
    entries: Sequence[Entry], field: Field, problems: Problems
) -> dict[Cell, Entry]:
    taken: dict[Cell, Entry] = {}
    for entry in entries:
        if entry.at is None:
            continue
        if entry.at not in taken and field.is_open(entry.at):
            taken[entry.at] = entry
            continue
        if entry.at in taken:
            fault = f"is where {taken[entry.at].name} stands"
        else:
            fault = "is a wall" if field.is_wall(entry.at) else "is off the map"
        nearby = () if problems.full else islice(_outward_from(entry.at, Field()), 2000)
        free = next((cell for cell in nearby if cell not in taken and field.is_open(cell)), None)
        hint = f"; the nearest free cell is {list(free)}" if free else ""
        problems.add(entry.places["at"], f"{list(entry.at)} {fault}{hint}")
    return taken


def _outward_from(start: Cell, field: Field) -> Iterator[Cell]:
    seen, queue = {start}, deque([start])
    while queue:
        for cell in SQUARES.around(queue.popleft()):
            if cell not in seen and field.is_open(cell):
                seen.add(cell)
                queue.append(cell)
                yield cell


def _lines_in_open(sizes: Counter[str], gap: int) -> dict[str, Iterator[Cell]]:
    """Sides take the west and east lines in turn. Those on one line keep the same gap."""
    wings = [list(sizes)[0::2], list(sizes)[1::2]]
    lengths = [sum(sizes[side] + gap - 1 for side in wing) for wing in wings]
    lines: dict[str, Iterator[Cell]] = {}
    for column, wing, length in zip((0, gap), wings, lengths, strict=True):
        row = (max(lengths) - length) // 2
        for side in wing:
            lines[side] = _down_from(column, row)
            row += sizes[side] + gap - 1
    return lines


def _down_from(column: int, row: int) -> Iterator[Cell]:
    return ((column, each) for each in count(row))


def _ranks_on_map(sizes: Counter[str], field: Field, gap: int) -> dict[str, Iterator[Cell]]:
    """Front ranks stand either side of the middle, and those who do not fit stand behind."""
    width, height = len(field.rows[0]), len(field.rows)
    rows = sorted(range(height), key=lambda row: abs(2 * row - (height - 1)))
    front = (width - 1 - gap) // 2
    west = ((column, row) for column in range(front, -1, -1) for row in rows)
    east = ((column, row) for column in range(front + gap, width) for row in rows)
    return {side: east if index % 2 else west for index, side in enumerate(sizes)}
