"""Reading a line of orders, and knowing from a log's events whose orders stand."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import copy
from typing import Self

from affray.core import limits
from affray.core.errors import InputError
from affray.core.model.combatants import Combatant, side_id
from affray.core.model.events import Declared, Event, Fell, Fled, RoundBegan
from affray.core.model.interjections import Ordered, WentOn
from affray.core.model.state import Board
from affray.core.names import fold, nearest, quoted, suggest
from affray.core.rules.parts import Action, Menu
from affray.core.rules.wiring import Wiring
from affray.encounter.model import find_combatant

TOWARD = ("toward", "towards")
TARGET = "target"
"""The id by which a rule set asks whom to attack, with an action or apart from one."""
_GO = "go"
"""What a rule set calls its plain move, if `move` is taken as the name of a menu."""
_CANCELLING = ("none", "cancel", "ask")


class Menus:
    """The menus and actions of a rulebook, by the names that a log gives them."""

    def __init__(self, wiring: Wiring) -> None:
        self.by_name: dict[str, Menu] = {menu.name: menu for menu in wiring.menus}
        self.actions = {menu.name: tuple(actions) for menu, actions in wiring.menus.items()}
        self.named = {each.name: each for actions in self.actions.values() for each in actions}

    def has(self, menu: str, action: str) -> bool:
        return any(each.name == action for each in self.actions[menu])

    def is_main(self, menu: str) -> bool:
        return self.by_name[menu].main or not any(each.main for each in self.by_name.values())

    def split(self, words: Sequence[str], offered: Iterable[str]) -> tuple[str, Sequence[str]]:
        """The action that a line begins with, if any, and the rest. `raise` is `raise_wager`."""
        by_fold = {fold(name): name for name in self.named}
        for length in range(len(words), 0, -1):
            if name := by_fold.get(fold(" ".join(words[:length]))):
                return name, words[length:]
        for names in (offered, self.named):
            begun = [each for each in names if [each.split("_")[0]] == [*map(fold, words[:1])]]
            if len(begun) == 1 and begun[0] in self.named:
                return begun[0], words[1:]
        return "", words


def is_a_move(action: Action) -> bool:
    return action.moves and not (action.attack or action.idle)


def read_orders(
    line: str, who: Combatant, board: Board, menus: Menus, offered: Iterable[str]
) -> Ordered:
    """Such as `attack gnoll 2`, `defend`, `raise 5`, `move north 20`, `toward Ivo` or `none`."""
    if len(line) > limits.ORDER_LENGTH:
        raise InputError(
            f"those orders are too long; the limit is {limits.ORDER_LENGTH} characters"
        )
    blank = Ordered(who.id, audience=(side_id(who.side),))
    name, rest = menus.split(line.split(), offered)
    if not name and fold(line) in _CANCELLING:
        return blank
    if not who.standing:
        raise InputError(f"{who.name} is out of the fight, and takes no orders")
    if not name and rest[1:] and rest[0].lower() == "move" and rest[1].lower() in TOWARD:
        rest = rest[1:]  # The rule set has its own words for moving.
    elif not name and rest and rest[0].lower() == "move" and _GO in menus.named:
        name, rest = _GO, rest[1:]
    toward = bool(rest) and rest[0].lower() in TOWARD
    if not (name or toward):
        first = " ".join(rest[:1])
        raise InputError(f"{quoted(first)} is no action; {suggest(first, menus.named)}")
    action, rest = menus.named.get(name), rest[toward:]
    moves = action is None or is_a_move(action)
    if toward and not moves:
        raise InputError(f"only a move can be toward someone, and {quoted(name)} is not one")
    if action and rest and not (moves or action.attack or action.targets):
        raise InputError(f"{quoted(name)} takes no target")
    # Other words may be an amount, a way to go, or whatever a house rule's action asks for.
    names_someone = toward or nearest(" ".join(rest), [each.id for each in board.combatants], 0.75)
    is_a_blow = action and action.attack and (not action.targets or action.asks == TARGET)
    target = _named(rest, board, required=bool(names_someone or (rest and is_a_blow)))
    if target is None:
        return blank.replace(action=name, words=tuple(rest), stand=not (moves or rest))
    if not target.standing:
        raise InputError(f"{target.name} is out of the fight")
    if target is who and (moves or (action and action.attack)):
        raise InputError(f"{who.name} cannot be the target of those orders")
    toward = toward or bool(action and moves and not action.targets)
    return blank.replace(action=name, target=target.id, toward=toward, stand=not moves)


def _named(words: Sequence[str], board: Board[Combatant], *, required: bool) -> Combatant | None:
    """Among those standing first, so that `gnoll` will do for the last of them."""
    with suppress(InputError):
        return find_combatant(" ".join(words), board.standing)
    try:
        return find_combatant(" ".join(words), board.combatants)
    except InputError:
        if required:
            raise
        return None


class OrderBook:
    """The orders in force after the events that it has heard.

    Orders that `stand` last until their target is out. Others are `waiting` until their action is
    picked, in that round or the next, and are then `begun` until the fighter's next menu.
    `at_the_start` are those who began the round under orders. Of them, the `unreviewed` had no
    bet or the like put to them in the last one.
    """

    def __init__(self, menus: Menus) -> None:
        self.menus = menus
        self.standing: dict[str, Ordered] = {}
        self.waiting: dict[str, Ordered] = {}
        self.begun: dict[str, Ordered] = {}
        self.at_the_start: set[str] = set()
        self.unreviewed: set[str] = set()
        self.went_on: WentOn | None = None
        self.chose: set[str] = set()

    def copy(self) -> Self:
        twin = copy(self)
        twin.standing, twin.waiting = self.standing.copy(), self.waiting.copy()
        twin.begun, twin.chose = self.begun.copy(), self.chose.copy()
        return twin

    def of(self, who: str) -> Ordered | None:
        return self.begun.get(who) or self.waiting.get(who) or self.standing.get(who)

    def hear(self, event: Event) -> None:
        if isinstance(event, RoundBegan):
            recent = event.number - 1
            self.waiting = {who: each for who, each in self.waiting.items() if each.round >= recent}
            self.at_the_start = {*self.standing, *self.waiting}
            self.unreviewed = self.at_the_start - self.chose
            self.begun, self.chose, self.went_on = {}, set(), None
        elif isinstance(event, WentOn):
            self.went_on = event
        elif isinstance(event, Ordered):
            self._take(event)
        elif isinstance(event, Declared) and event.question in self.menus.actions:
            self._picked(event)
        elif isinstance(event, Fell | Fled):
            for orders in (self.standing, self.waiting):
                for who in [who for who, each in orders.items() if event.who in (who, each.target)]:
                    del orders[who]

    def _take(self, orders: Ordered) -> None:
        who, action = orders.who, self.menus.named.get(orders.action)
        self.waiting.pop(who, None)
        self.begun.pop(who, None)
        if orders.stand:
            self.standing[who] = orders
            self.chose.discard(who)
            return
        if orders.action or orders.toward:
            self.waiting[who] = orders
        # One who is sent elsewhere must not come straight back, but a wager changes no plan.
        if action is None or is_a_move(action):
            self.standing.pop(who, None)

    def _picked(self, pick: Declared) -> None:
        who, action = pick.who, self.menus.named.get(pick.answer)
        orders = self.waiting.get(who)
        self.begun.pop(who, None)
        is_aside = not (self.menus.is_main(pick.question) or pick.audience)
        if (
            is_aside
            and pick.given
            and (not pick.ordered or (orders and pick.answer == orders.action))
        ):
            self.chose.add(who)
        if orders is None:
            return
        is_the_move = orders.toward and action and not action.idle
        if pick.ordered and (pick.answer == orders.action or is_the_move):
            self.begun[who] = self.waiting.pop(who)
        elif self.menus.has(pick.question, orders.action) or (
            not orders.action and self.menus.is_main(pick.question)
        ):
            del self.waiting[who]  # Their moment has passed.
