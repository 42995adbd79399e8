"""The field as text, with a key that gives each combatant's condition."""

from collections.abc import Mapping
from statistics import median_low

from rich.text import Text

from affray.core.model.combatants import Combatant
from affray.core.model.field import Cell
from affray.core.model.scene import Cards, Picture
from affray.core.model.state import Board
from affray.core.names import listing
from affray.report.labels import labels as labels_of
from affray.report.terminal.screen import Screen, side_colours, text

_NARROWEST_CELL = 4
_MARGIN = 7
_MOST_ROWS = 40


def print_map(screen: Screen, board: Board, picture: Picture) -> None:
    colours = side_colours(side.name for side in board.sides)
    labels = {
        key: Text(label, f"bold {colours[board[key].side]}")
        for key, label in labels_of(board.combatants).items()
    }
    # A label's cell has room for a gap, or for the `+` of a crowd.
    width = max([_NARROWEST_CELL, *(label.cell_len + 1 for label in labels.values())])
    screen.say()
    _print_field(screen, board, picture, labels, width)
    engaged: dict[str, list[str]] = {key: [] for key in labels}
    for one, other in picture.links:
        engaged[one].append(labels[other].plain)
        engaged[other].append(labels[one].plain)
    for each in board.combatants:
        condition = _condition(each, picture, engaged[each.id])
        label = labels[each.id] + " " * (width - labels[each.id].cell_len)
        line = text(f"{each.name}: {condition}" if condition else each.name)
        screen.say(label, line, indent=4, style="" if each.standing else "dim")
    for note in (*map(_spell_cards, picture.cards), *picture.notes):
        screen.say(note, indent=4)


def _print_field(
    screen: Screen, board: Board, picture: Picture, labels: Mapping[str, Text], width: int
) -> None:
    present = [each for each in board.combatants if not each.fled] or list(board.combatants)
    rows = board.field.rows
    most_columns = max(3, (screen.console.width - _MARGIN - 2) // width)
    columns = _window([each.at[0] for each in present], len(rows[0]) if rows else 0, most_columns)
    lines = _window([each.at[1] for each in present], len(rows), _MOST_ROWS)
    fallen = {each.at for each in present if not each.standing}

    def draw(cell: Cell) -> Text:
        if here := board.occupants(cell):
            return labels[here[0].id] + ("+" if len(here) > 1 else "")
        return Text("###" if board.field.is_wall(cell) else "x" if cell in fallen else ".", "dim")

    numbers = "".join(f"{column:<{width}}" for column in columns)
    screen.verbatim(Text(numbers.rstrip(), "dim"), _MARGIN)
    for row in lines:
        shift = round(picture.tiling.odd_row_shift * width) * (row % 2)
        line = Text.assemble((f"{row:>{_MARGIN - 2}}  {' ' * shift}", "dim"))
        for cell in [draw((column, row)) for column in columns]:
            line += cell + " " * (width - cell.cell_len)
        line.rstrip()
        screen.verbatim(line)
    if beyond := sum(each.at[0] not in columns or each.at[1] not in lines for each in present):
        screen.say(f"({beyond} more beyond the edge of this view)", indent=4, style="dim")


def _window(places: list[int], size: int, most: int) -> range:
    """The whole map, or all the combatants with a margin; failing that, the thick of the fight."""
    whole = range(size) if size else range(min(places) - 1, max(places) + 2)
    if len(whole) <= most:
        return whole
    start = max(whole.start, min(median_low(places) - most // 2, whole.stop - most))
    return range(start, start + most)


def _condition(combatant: Combatant, picture: Picture, engaged: list[str]) -> str:
    token = picture.tokens[combatant.id]
    parts = [] if combatant.standing else ["fled" if combatant.fled else "fallen"]
    parts += [f"{gauge.label} {gauge.value}/{gauge.maximum}" for gauge in token.gauges]
    parts += [f"{chips.label} {chips.count}" for chips in token.chips]
    parts += [*token.tags, *map(_spell_cards, token.cards)]
    return ", ".join(parts + ([f"engaged with {listing(engaged)}"] if engaged else []))


def _spell_cards(cards: Cards) -> str:
    return " ".join([cards.label, *cards.shown, *["??"] * cards.hidden])
