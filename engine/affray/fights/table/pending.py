"""What a fight at the table is waiting for, in a form that a prompt or a page can show."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from affray.core.fight import Fight
from affray.core.model.combatants import Combatant, Party, Side
from affray.core.model.field import Cell
from affray.core.model.questions import Choice, option_key, option_label
from affray.core.model.scene import Picture
from affray.core.rules.parts import Action
from affray.fights.table.directions import ends_of, is_cell


@dataclass(frozen=True, slots=True)
class Offer:
    """One option of a choice. `key` is the answer to give, and for a combatant is its id.

    `number` stays the same from round to round for an action or a combatant, and is None where
    the options are numbers themselves. `cells` are where a combatant stands or a move may end.
    An action has the keys of its `targets`, if it will ask for one, and its rule as `about`.
    """

    key: str
    label: str
    kind: Literal["action", "combatant", "cell", "other"]
    number: int | None
    cells: tuple[Cell, ...] = ()
    health: str = ""
    targets: tuple[str, ...] = ()
    about: str = ""


@dataclass(frozen=True, slots=True)
class Pending:
    """What the fight is waiting for, and from whom.

    For a `choice`, `options` maps each legal answer to its label, `offers` says more of each, and
    `default` is the tactic's advice. `unmet` says why orders did not settle it, if they might have.

    For `dice` and `cards` there are no options, and the default is to let the seed decide. `dice`
    is the roll's notation, and `sum_will_do` whether one number can stand for several faces.

    `orders` comes only once some have been given. It is the chance to change them as a round
    begins, and the empty answer goes on.
    """

    kind: Literal["choice", "dice", "cards", "orders"]
    who: str
    id: str
    prompt: str
    options: Mapping[str, str]
    default: str
    offers: Mapping[str, Offer] = field(default_factory=dict)
    unmet: str = ""
    dice: str = ""
    sum_will_do: bool = False


def offers_for(
    fight: Fight,
    who: Party,
    question: Choice[Any],
    menu: Sequence[Action],
    picture: Callable[[], Picture],
) -> dict[str, Offer]:
    """`menu` has every action that the question might ever offer, legal now or not."""
    offers = {}
    for option, number in zip(question.options, _numbers(fight, who, question, menu), strict=True):
        key, label = option_key(option), option_label(option)
        if isinstance(option, Action):
            aims = option.targets(fight, who) if option.targets else ()
            targets = tuple(map(option_key, aims))
            offers[key] = Offer(key, label, "action", number, targets=targets, about=option.doc)
        elif isinstance(option, Combatant):
            gauges = picture().tokens[option.id].gauges[:1]
            health = "".join(f"{each.label} {each.value}/{each.maximum}" for each in gauges)
            offers[key] = Offer(key, label, "combatant", number, (option.at,), health)
        else:
            ends = ends_of(question, option)
            kind: Literal["cell", "other"] = "cell" if is_cell(option) else "other"
            offers[key] = Offer(key, label, kind, number, tuple(ends))
    return offers


def _numbers(
    fight: Fight, who: Party, question: Choice[Any], menu: Sequence[Action]
) -> Sequence[int | None]:
    """Each option's place among all that there could be. A word such as `nobody` has 0."""
    options = list(question.options)
    if any(option_key(option).lstrip("-").isdigit() for option in options):
        return [None] * len(options)
    everything: Sequence[object] = menu
    if named := [option for option in options if isinstance(option, Combatant)]:
        side = who.side if isinstance(who, Combatant) else who.name * isinstance(who, Side)
        are_friends = {each.side == side for each in named}
        everything = [each for each in fight.combatants if (each.side == side) in are_friends]
    places = {id(each): number for number, each in enumerate(everything, start=1)}
    if not places or sum(id(option) not in places for option in options) > 1:
        return range(1, len(options) + 1)
    return [places.get(id(option), 0) for option in options]
