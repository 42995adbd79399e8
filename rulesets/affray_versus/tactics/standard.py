"""How `standard` bets: it opens low, raises on good cards or as a bluff, and leaves bad ones."""

from affray import Action, Choice, StatBlock, View
from affray_versus.combatant import Fighter, vigour, weapon_of
from affray_versus.registry import rules
from affray_versus.rules.damage import on_each_opponent
from affray_versus.rules.wagers import hold, most_affordable, raise_wager, stake_for
from affray_versus.rules.withdrawal import withdraw
from affray_versus.state import Pot, Seat
from affray_versus.tables import level_of, results
from affray_versus.tactics.estimates import AFTER_THE_TURN, chance_of_winning, usual_chance

bluffing = rules.dial("bluffing", 0.08, "Bluff with this share of poor hands.", tries=[0, 0.25])
eager = rules.dial(
    "eager", 0, "Open on the cards, and not for the least, in this share of hands.", tries=[0.5, 1]
)
strong = rules.dial(
    "strong", 0.47, "Wager the most with this chance of winning the hand.", tries=[0.4, 0.55, 0.7]
)
fair = rules.dial("fair", 0.35, "Wager at all with this chance of winning.", tries=[0.25, 0.5, 0.6])
hopeless = rules.dial(
    "hopeless", 0.42, "Withdraw below this chance of winning the hand.", tries=[0.25, 0.35, 0.52]
)
poor = rules.dial(
    "poor",
    0.4,
    "With nothing to lose and no lead, withdraw below this chance.",
    tries=[0.25, 0.55],
)
doubtful = rules.dial(
    "doubtful",
    0.42,
    "When a hit would lose the fight, withdraw below this chance.",
    tries=[0.3, 0.52],
)
early = rules.dial(
    "early", 0.75, "With cards still to come, scale the chances for withdrawing by.", tries=[0.5, 1]
)
outclassed = rules.dial(
    "outclassed",
    0.2,
    "Never withdraw from a creature against which the usual chance is below this.",
    tries=[0, 0.3],
)
_NO_STAT_BLOCK = StatBlock()


@rules.tactic("standard", "wager")
def open_on_the_cards(view: View, question: Choice[int]) -> int:
    """A high opening warns off a foe who can still leave for nothing, so it raises later."""
    amounts, eagerness = question.options, view.dial(eager)
    if not eagerness or view.chance("eager") >= eagerness:
        return amounts[0]
    wanted = _deserved_wager(view, _my_chance(view), amounts[-1])
    if not wanted and _bluffs(view):
        return amounts[-1]
    return max(wanted, amounts[0])


@rules.tactic("standard", "bet")
def bet_on_the_cards(view: View, question: Choice[Action]) -> Action | None:
    seat = view.get(Seat, view.me.id)
    pot = view.get(Pot, seat.hand)
    if not pot.shared and seat.hand == view.me.id and seat.wager == pot.stake:
        # Nobody has raised its opening wager, so it knows no more than when it made that.
        return hold if hold in question.options else None
    most, stake = most_affordable(view, view.me, seat), stake_for(view, seat, pot)
    can_raise = most > stake
    # With nothing much to match, the next card is worth waiting for.
    must_decide = len(pot.shared) >= AFTER_THE_TURN or stake > seat.wager + 1
    if can_raise or must_decide:
        chance = chance_of_winning(view, seat, pot)
        if can_raise and raise_wager in question.options:
            wanted = _deserved_wager(view, chance, most)
            if wanted > stake or (not wanted and _bluffs(view)):
                return raise_wager
        if must_decide and _should_quit(view, seat, pot, chance) and withdraw in question.options:
            return withdraw
    return hold if hold in question.options else None


@rules.tactic("standard", "raise_to")
def raise_on_the_cards(view: View, question: Choice[int]) -> int:
    """A raise that the cards do not justify is a bluff, and a bluff has to look strong."""
    wanted = _deserved_wager(view, _my_chance(view), question.options[-1])
    return wanted if wanted in question.options else question.options[-1]


def _my_chance(view: View) -> float:
    seat = view.get(Seat, view.me.id)
    return chance_of_winning(view, seat, view.get(Pot, seat.hand))


def _bluffs(view: View) -> bool:
    return view.chance("bluff") < view.dial(bluffing)


def _deserved_wager(view: View, chance: float, most: int) -> int:
    """The least that buys the level of damage which the cards deserve and Sweat can pay for."""
    if chance < view.dial(fair):
        return 0
    levels = sorted([row.least_win for row in view.table(results).values()])
    deserved = levels if chance >= view.dial(strong) else levels[:2]
    for wager in reversed(deserved):
        if wager <= most:
            return wager
    return 0


def _should_quit(view: View, seat: Seat, pot: Pot, chance: float) -> bool:
    if chance >= max(view.dial(doubtful), view.dial(hopeless), view.dial(poor)):
        return False
    if _outbids_everyone(view, seat):
        return False
    me, opponents = view.me, [view[each] for each in seat.opponents]
    if not any(map(view.can_act, opponents)) or any(map(_is_healing, opponents)):
        return False
    if len(view.members(me.side)) == 1 and any(_could_fell(view, each) for each in opponents):
        limit = view.dial(doubtful)
    elif not seat.wager and not me.spare("sweat") and not _is_ahead(me, opponents):
        limit = view.dial(poor)
    else:
        limit = view.dial(hopeless)
    if len(pot.shared) < AFTER_THE_TURN:
        limit *= view.dial(early)
    if chance >= limit:
        return False
    # An underdog who waited for an even chance would never fight, and would back away from a
    # dragon until the last round.
    usual = usual_chance(view, seat)
    faces_a_creature = any(each.profile.block != _NO_STAT_BLOCK for each in opponents)
    if faces_a_creature and usual < view.dial(outclassed):
        return False
    # The limits are meant for an even match, whose usual chance is a half, so scale them to this.
    return chance < limit * 2 * usual


def _outbids_everyone(view: View, seat: Seat) -> bool:
    """Whether it stands to hit much harder than it can be hit."""
    return all(view.get(Seat, each).wager + 1 < seat.wager for each in seat.opponents)


def _is_healing(foe: Fighter) -> bool:
    """A hand that is given up lets one who regenerates have its wounds back for nothing."""
    return vigour(foe) < 1 and any("regenerat" in each for each in foe.profile.block.traits)


def _is_ahead(me: Fighter, opponents: list[Fighter]) -> bool:
    return all(vigour(each) < vigour(me) for each in opponents)


def _could_fell(view: View, opponent: Fighter) -> bool:
    level = level_of(view, view.get(Seat, opponent.id).wager)
    damage = on_each_opponent(view, opponent, weapon_of(view, opponent).damage(level))
    return bool(damage.blood >= view.me.blood or damage.tears >= view.me.tears)
