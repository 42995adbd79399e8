"""Reading the `[field]` table and its map."""

from affray.core import limits
from affray.core.model.field import WALL, Field
from affray.core.names import quoted
from affray.encounter.schema import FieldKeys
from affray.reading.coerce import coerce_fields
from affray.reading.places import Place, Problems

_FLOOR = "."


def read_field(table: object, place: Place, problems: Problems) -> Field:
    found, places = coerce_fields(table, FieldKeys, place, problems)
    keys = FieldKeys(**found)
    lines = keys.map.strip().splitlines() if isinstance(keys.map, str) else keys.map
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        problems.add(places["map"], "expected rows of '.' and '#'")
        return Field()
    rows = tuple(line.strip() for line in lines)
    faults = _faults(rows)
    for fault in faults:
        problems.add(places["map"], fault)
    return Field(() if faults else rows, keys.restricted)


def _faults(rows: tuple[str, ...]) -> list[str]:
    most = limits.FIELD_CELLS_ACROSS
    if len(rows) > most or any(len(row) > most for row in rows):
        return [f"the map is too large; the limit is {most} cells each way"]
    faults = []
    for number, row in enumerate(rows):
        if stray := row.replace(WALL, "").replace(_FLOOR, ""):
            faults.append(f"map row {number} has {quoted(stray[0])}; use '.' and '#' only")
        elif len(row) != len(rows[0]) or not row:
            faults.append(f"map row {number} has {len(row)} cells, and row 0 has {len(rows[0])}")
    return faults
