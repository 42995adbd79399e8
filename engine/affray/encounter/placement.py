"""Where everyone starts: where the encounter says, or else in lines that face each other."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from itertools import count, islice

from affray.core.model.field import FEET_PER_CELL, Cell, Field
from affray.encounter.model import Entry
from affray.kit.squares import SQUARES
from affray.reading.places import Place, Problems


def place_everyone(
    entries: Sequence[Entry], field: Field, distance: int, place: Place, problems: Problems
) -> list[Cell]:
    """A cell for each copy of each entry, in order. Copies gather round their entry's `at`."""
    taken = _claim_given_cells(entries, field, problems)
    gap = distance // FEET_PER_CELL
    unplaced = Counter({entry.side: 0 for entry in entries})
    for entry in entries:
        unplaced[entry.side] += entry.count if entry.at is None else 0
    if field.rows and unplaced.total() and gap >= len(field.rows[0]):
        most = (len(field.rows[0]) - 1) * FEET_PER_CELL
        problems.add(place, f"the sides cannot be {distance} feet apart; this map allows {most}")
    if problems.count:
        return []
    lines = _ranks_on_map(unplaced, field, gap) if field.rows else _lines_in_open(unplaced, gap)
    cells: list[Cell] = []
    for entry in entries:
        given = [] if entry.at is None else [entry.at]
        spare = lines[entry.side] if entry.at is None else _outward_from(entry.at, field)
        free = (cell for cell in spare if cell not in taken and field.is_open(cell))
        found = given + list(islice(free, entry.count - len(given)))
        if len(found) < entry.count:
            problems.add(entry.place, f"the map has no room for {entry.name}; enlarge it")
        taken.update(dict.fromkeys(found, entry))
        cells += found
    return cells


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
