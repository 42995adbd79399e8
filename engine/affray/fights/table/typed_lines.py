"""Telling what a typed line is: an answer, an option's number, or orders."""

from collections.abc import Callable

from affray.core.errors import InputError
from affray.core.names import fold, match, quoted
from affray.fights.table.directions import option_toward
from affray.fights.table.orders import TOWARD, Menus
from affray.fights.table.pending import Offer, Pending
from affray.kit.squares import SQUARES
from affray.log.story import Story, context_of


def read_line(
    line: str, pending: Pending, menus: Menus, known: Callable[[], Story]
) -> tuple[str | None, str]:
    """Whose orders it gives and what they are; or else None, and the answer that it gives."""
    line = line.strip()
    numbered = {
        str(each.number): each for each in pending.offers.values() if each.number is not None
    }
    if line in numbered:
        return None, numbered[line].key
    if line.isdigit() and numbered and line not in pending.options:
        raise InputError(f"no option has the number {quoted(line)} just now")
    labels = {offer.label: offer for offer in pending.offers.values()}
    is_option = bool(match(line, labels) or match(line, pending.options))
    name, colon, orders = line.rpartition(":")
    if colon and not is_option:
        return name.strip(), orders.strip()
    action, rest = menus.split(line.split(), pending.options)
    if action in pending.options and not rest:
        takes_one_step = _takes_one_step(pending, pending.offers[action], menus, known)
        return (pending.who, action) if takes_one_step else (None, action)
    is_toward = bool(rest) and rest[0].lower() in TOWARD
    if is_option or not (action or is_toward):
        return None, line
    story = known()
    if pending.who not in (each.id for each in story.board.combatants):
        raise InputError(f"say whose orders those are, as in {quoted(f'NAME: {line}')}")
    if not action and (way := _way_toward(" ".join(rest[1:]), pending, story)):
        return None, way
    return pending.who, line


def _takes_one_step(
    pending: Pending, offer: Offer, menus: Menus, known: Callable[[], Story]
) -> bool:
    """Which square a single step goes to is seldom worth an entry of its own."""
    if not (menus.named[offer.key].moves and offer.targets):
        return False
    cells = [key.split(",") for key in offer.targets]
    if not all(len(cell) == 2 and fold("".join(cell)).isdigit() for cell in cells):
        return False
    here = known()[pending.who].at
    return all(SQUARES.apart(here, (int(x), int(y))) <= 1 for x, y in cells)


def _way_toward(name: str, pending: Pending, story: Story) -> str | None:
    """The answer to a question of where to go, if that is what is being asked."""
    target, offers = story[name], pending.offers.values()
    if any(each.kind == "combatant" for each in offers):
        return str(target.id) if target.id in pending.options else None
    ends = {each.key: each.cells for each in offers if each.cells}
    if not ends:
        return None
    board, start = story.board, story[pending.who].at
    return option_toward(ends, start, target.at, board.field, context_of(story).picture(board))
