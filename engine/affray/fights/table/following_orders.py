"""Answering a fighter's questions from its orders, under any rule set.

Orders name an action and a target, and all else follows from what menus and actions say of
themselves. A menu that comes before the main one is used to close with the target, or else passed.
One that comes after it, such as a bet, is the player's. Lesser questions go to the tactic.
"""

from collections.abc import Callable, Sequence
from typing import Any

from affray.core.errors import InputError
from affray.core.fight import Fight
from affray.core.inputs import Supplied
from affray.core.model.combatants import Combatant, Party, Side
from affray.core.model.field import Cell
from affray.core.model.interjections import Ordered
from affray.core.model.questions import Choice, find_option, question_id
from affray.core.model.scene import Picture
from affray.core.rules.parts import Action
from affray.fights.table.directions import ends_of, is_cell, option_toward, square_by_compass
from affray.fights.table.orders import TARGET, OrderBook, is_a_move
from affray.kit.squares import SQUARES

_PLAIN_MOVE = "move"


class CannotObeyError(Exception):
    """The orders bear on this question, but do not fit it. A person must answer."""

    def __init__(self, orders: Ordered) -> None:
        self.orders = orders


class OrderFollower:
    """Answers from orders in one run of a fight. Report every input to its `see_` methods."""

    def __init__(
        self, book: OrderBook, fight: Fight, control: Sequence[str], picture: Callable[[], Picture]
    ) -> None:
        self._control = control
        self._book, self._menus, self._fight, self._picture = book, book.menus, fight, picture
        self.begin_round()

    def begin_round(self) -> None:
        self._early_menus: set[str] = set()
        self._past_main: set[str] = set()
        self._picked_by_hand: set[str] = set()
        self._have_spoken: set[str] = set()
        """Those who have made an entry, and to whom nothing has happened since."""
        self._words_used: dict[int, int] = {}

    def see_chance(self) -> None:
        self._have_spoken.clear()

    def see_menu(self, who: str, menu: str) -> None:
        self._picked_by_hand.discard(who)
        if self._menus.is_main(menu):
            self._past_main.add(who)
        elif not self._past_main:
            self._early_menus.add(menu)

    def see(self, who: Party, question: Choice[Any], answer: Supplied[Any]) -> None:
        by_hand = answer.given and not answer.ordered
        if not (isinstance(answer.value, Action) and answer.value.idle):
            self._have_spoken.clear()
        if question.id in self._menus.actions:
            self.see_menu(who.id, question.id)
            if by_hand:
                self._picked_by_hand.add(who.id)
        elif by_hand:
            self._have_spoken.add(who.id)
        elif answer.ordered and (orders := self._book.of(who.id)):
            used = self._match(orders, [answer.value])[1]
            self._words_used[orders.seq] = self._words_used.get(orders.seq, 0) + used

    def answer(
        self, who: Party, question: Choice[Any], advice: Any, *, of_a_house_rule: bool
    ) -> Supplied[Any] | None:
        """None leaves it to a person. Raises CannotObeyError where that needs explaining."""
        book, is_minor = self._book, not (question.always_ask or of_a_house_rule)
        if not isinstance(who, Combatant):
            return Supplied(advice, given=False) if is_minor and self._is_content(who) else None
        if (orders := book.of(who.id)) is None:
            return None
        if question.id in self._menus.actions:
            picked = self._pick_action(who, question, advice)
        elif (picked := self._fill_in(who, orders, question)) is None:
            is_aim = isinstance(question.about, Action)
            is_theirs = who.id in self._picked_by_hand and (is_aim or _is_a_move(question))
            if not is_theirs and (is_minor or is_aim):
                return Supplied(advice, given=False)
        return None if picked is None else Supplied(picked, ordered=True)

    def _is_content(self, who: Party) -> bool:
        """A side is not asked once any of it has orders, nor the GM once all the players have."""
        if isinstance(who, Side):
            return any(self._book.of(each.id) for each in self._fight.members(who.name))
        played = [each for each in self._fight.standing if each.side in self._control]
        return bool(played) and all(self._book.of(each.id) for each in played)

    def _pick_action(
        self, who: Combatant, question: Choice[Action], advice: Action
    ) -> Action | None:
        menu, menus = question.id, self._menus
        once, standing = self._book.waiting.get(who.id), self._book.standing.get(who.id)
        orders = once if once and menus.has(menu, once.action) else standing or once
        if orders is None:
            return None
        target = self._target(orders)
        if menus.has(menu, orders.action):
            return self._carry_out(who, orders, menus.named[orders.action], question, advice)
        wanted = menus.named.get(orders.action)
        idle = next((each for each in question.options if each.idle), None)
        if menus.is_main(menu):
            attacks = [each for each in menus.actions[menu] if each.attack]
            if orders.stand and wanted and wanted.attack and attacks:
                # After a charge, say, the fight goes on with ordinary blows.
                return self._carry_out(who, orders, attacks[0], question, advice)
            plain = next((each for each in question.options if each.name == _PLAIN_MOVE), None)
            if orders.toward and (move := self._move_toward(who, target, question) or plain):
                return move
            if not wanted or any(menus.has(each, wanted.name) for each in self._early_menus):
                raise CannotObeyError(orders)
            return None
        if who.id in self._past_main or (self._past_main and menu not in self._early_menus):
            return idle if who.id in self._have_spoken else None
        if wanted and wanted.attack and orders.stand and not target:
            return advice
        is_there = wanted and advice.idle and self._can_aim(who, wanted, target)
        closes = not wanted or (wanted.attack and not is_there)
        return (closes and self._move_toward(who, target, question)) or idle

    def _carry_out(
        self,
        who: Combatant,
        orders: Ordered,
        action: Action,
        question: Choice[Action],
        advice: Action,
    ) -> Action:
        target, is_legal = self._target(orders), action in question.options
        if orders.toward and is_legal:
            # A move that takes no target may well choose its own.
            return (not action.targets and self._move_toward(who, target, question)) or action
        if is_legal and self._can_aim(who, action, target):
            return action
        if orders.stand and action.attack and not is_legal:
            if move := self._move_toward(who, target, question):
                return move
            if advice.idle or not target:
                return advice
        raise CannotObeyError(orders)

    def _can_aim(self, who: Combatant, action: Action, target: Combatant | None) -> bool:
        return not (target and action.targets) or target in action.targets(self._fight, who)

    def _move_toward(
        self, who: Combatant, target: Combatant | None, question: Choice[Action]
    ) -> Action | None:
        """A secret declaration commits a fighter's turn, so none is made in passing."""
        if target is None or question.secret:
            return None
        moves = {
            each: list(each.targets(self._fight, who))
            for each in question.options
            if is_a_move(each) and each.targets
        }
        for move, targets in moves.items():
            if target in targets:
                return move
        for move, cells in moves.items():
            if cells and all(map(is_cell, cells)):
                ends = {cell: [cell] for cell in (who.at, *cells)}
                if self._toward(who, target, ends) != who.at:
                    return move
        return None

    def _fill_in(self, who: Combatant, orders: Ordered, question: Choice[Any]) -> Any:
        """What the orders say of a target, a way or an amount; None if they say nothing."""
        options, target = list(question.options), self._target(orders)
        wanted = self._menus.named.get(orders.action)
        is_aim = isinstance(question.about, Action) and who.id not in self._picked_by_hand
        is_begun = is_aim or orders is self._book.begun.get(who.id)
        if target and (is_aim or (question_id(question) == TARGET and wanted and wanted.attack)):
            if target in options:
                return target
            if not _is_a_move(question):
                raise CannotObeyError(orders)
        if target and _is_a_move(question) and (is_aim or (is_begun and orders.toward)):
            ends = {index: ends_of(question, option) for index, option in enumerate(options)}
            return options[self._toward(who, target, ends)]
        if is_begun and orders.words[self._words_used.get(orders.seq, 0) :]:
            is_on_squares = all(map(is_cell, options)) and self._picture().tiling == SQUARES.tiling
            if is_on_squares and (square := square_by_compass(orders.words, who.at, options)):
                return square
            option, used = self._match(orders, options)
            if not used and (is_aim or _is_a_move(question)):
                raise CannotObeyError(orders)
            return option
        return None

    def _match(self, orders: Ordered, options: Sequence[Any]) -> tuple[Any, int]:
        """The option that the next of the orders' words name, and how many words that takes."""
        words = orders.words[self._words_used.get(orders.seq, 0) :]
        for length in range(len(words), 0, -1):
            try:
                return find_option(" ".join(words[:length]), options), length
            except InputError:
                continue
        return None, 0

    def _target(self, orders: Ordered) -> Combatant | None:
        return next((each for each in self._fight.standing if each.id == orders.target), None)

    def _toward(self, who: Combatant, target: Combatant, ends: dict[Any, Any]) -> Any:
        goal: Cell = target.at
        return option_toward(ends, who.at, goal, self._fight.field, self._picture())


def _is_a_move(question: Choice[Any]) -> bool:
    return all(ends_of(question, option) for option in question.options)
