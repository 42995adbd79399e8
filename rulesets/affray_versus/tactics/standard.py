"""How `standard` bets: it opens low, and raises on good cards or as a bluff."""

from affray import Action, Choice, View
from affray_versus.registry import rules
from affray_versus.rules.wagers import hold, most_affordable, raise_wager, stake_for
from affray_versus.rules.withdrawal import withdraw
from affray_versus.state import Pot, Seat
from affray_versus.tables import results
from affray_versus.tactics.estimates import AFTER_THE_TURN, chance_of_winning
from affray_versus.tactics.withdrawing import should_withdraw

eager = rules.dial(
    "eager", 0, "Open on the cards, and not for the least, in this share of hands.", tries=[0.5, 1]
)
strong = rules.dial(
    "strong", 0.5, "Wager the most with this chance of winning the hand.", tries=[0.4, 0.6, 0.7]
)
fair = rules.dial(
    "fair", 1, "Failing that, wager for Standard damage with this chance.", tries=[0.25, 0.4]
)
bluffing = rules.dial("bluffing", 0.1, "Bluff with this share of poor hands.", tries=[0, 0.25])


@rules.tactic("standard", "wager")
def open_on_the_cards(view: View, question: Choice[int]) -> int:
    """A high opening warns off a foe who can still leave for nothing, so it raises later."""
    amounts, eagerness = question.options, view.dial(eager)
    if not eagerness or view.chance("eager") >= eagerness:
        return amounts[0]
    wanted = _wanted_wager(view, amounts[-1])
    if not wanted and _bluffs(view):
        return amounts[-1]
    return max(wanted, amounts[0])


@rules.tactic("standard", "bet")
def bet_on_the_cards(view: View, question: Choice[Action]) -> Action | None:
    seat = view.get(Seat, view.me.id)
    pot = view.get(Pot, seat.hand)
    stake, most = stake_for(view, seat, pot), most_affordable(view, view.me, seat)
    is_last_bet = len(pot.shared) >= AFTER_THE_TURN
    # One who is spent cannot be made to pay for the next card, so there is no hurry to raise.
    can_raise = most > stake and (is_last_bet or not _are_spent(view, seat.opponents))
    # With nothing to match, the next card is worth waiting for.
    might_leave = stake > seat.wager or is_last_bet
    if seat.paid_no_buy_in and withdraw not in question.options:
        might_leave = False  # Late in a fight this is most hands, whose cards then need no rating.
    if can_raise or might_leave:
        chance = chance_of_winning(view, seat, pot)
        if can_raise:
            wanted = _deserved_wager(view, chance, most)
            would_raise = wanted > stake or (not wanted and _bluffs(view))
            if would_raise and raise_wager in question.options:
                return raise_wager
        if (
            might_leave
            and should_withdraw(view, seat, pot, chance)
            and withdraw in question.options
        ):
            return withdraw
    return hold if hold in question.options else None


@rules.tactic("standard", "raise_to")
def raise_on_the_cards(view: View, question: Choice[int]) -> int:
    """A raise that the cards do not justify is a bluff, and a bluff has to look strong."""
    wanted = _wanted_wager(view, question.options[-1])
    return wanted if wanted in question.options else question.options[-1]


def _bluffs(view: View) -> bool:
    return view.chance("bluff") < view.dial(bluffing)


def _wanted_wager(view: View, most: int) -> int:
    seat = view.get(Seat, view.me.id)
    chance = chance_of_winning(view, seat, view.get(Pot, seat.hand))
    return _deserved_wager(view, chance, most)


def _deserved_wager(view: View, chance: float, most: int) -> int:
    """The least that buys the level of damage which the cards deserve and Sweat can pay for.

    It asks little of its cards. A foe who matches before the flop knows little, and has much to
    lose by withdrawing later.
    """
    is_strong = chance >= view.dial(strong)
    if not is_strong and chance < view.dial(fair):
        return 0
    levels = sorted([row.least_win for row in view.table(results).values()])
    for wager in reversed(levels if is_strong else levels[:2]):
        if wager <= most:
            return wager
    return 0


def _are_spent(view: View, opponents: tuple[str, ...]) -> bool:
    """Whether none can wager more than 1, and so do more than Basic damage."""
    return all(view[each].spare("sweat") + view.get(Seat, each).wager <= 1 for each in opponents)
