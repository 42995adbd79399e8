"""When `standard` gives up a hand."""

from affray import Dial, StatBlock, View
from affray_versus.combatant import Fighter, vigour, weapon_of
from affray_versus.registry import rules
from affray_versus.rules.damage import on_each_opponent
from affray_versus.rules.wagers import stake_for
from affray_versus.state import Pot, Seat, opponents_of
from affray_versus.tables import level_of
from affray_versus.tactics.estimates import AFTER_THE_TURN, usual_chance

hopeless = rules.dial(
    "hopeless", 0.29, "Withdraw below this chance of winning the hand.", tries=[0.15, 0.39, 0.5]
)
poor = rules.dial(
    "poor",
    0.4,
    "With nothing to lose and no lead, withdraw below this chance.",
    tries=[0.25, 0.55],
)
doubtful = rules.dial(
    "doubtful",
    0.38,
    "When one hit would fell you, withdraw below this chance.",
    tries=[0.25, 0.48, 0.6],
)
fresher = rules.dial(
    "fresher",
    0.28,
    "While your side has Sweat enough, raise the chances for withdrawing by up to.",
    tries=[0, 0.42],
)
wearier = rules.dial(
    "wearier",
    1,
    "While your side is behind in Sweat, lower the chances for withdrawing by up to.",
    tries=[0, 0.4],
)
accompanied = rules.dial(
    "accompanied",
    0.2,
    "While a friend is playing the same foe, raise the chances for withdrawing by.",
    tries=[0, 0.4],
)
crowded = rules.dial(
    "crowded",
    0.2,
    "While more than four are standing, lower the chances for withdrawing by.",
    tries=[0, 0.4],
)
pressed = rules.dial(
    "pressed",
    0.013,
    "For each point of a raise that is yet to be matched, raise the chances for withdrawing by.",
    tries=[0, 0.035],
)
committed = rules.dial(
    "committed",
    0.023,
    "For each point wagered beyond the first, lower the chances for withdrawing by.",
    tries=[0, 0.04],
)
early = rules.dial(
    "early",
    0.73,
    "For each round of betting still to come, scale the chances for withdrawing by.",
    tries=[0.58, 0.87, 1],
)
outclassed = rules.dial(
    "outclassed",
    0.2,
    "Never withdraw from a creature against which the usual chance is below this.",
    tries=[0, 0.3],
)
# In Sweat: a hand at the highest wager, and half of one.
_GREAT_LEAD = 8
_LEEWAY = 4
_A_FEW = 4  # Fighters.
_NO_STAT_BLOCK = StatBlock()


def should_withdraw(view: View, seat: Seat, pot: Pot, chance: float) -> bool:
    """`chance` is that of winning the hand."""
    limit = _least_chance(view, seat, pot)
    if chance >= limit or _outbids_everyone(view, seat):
        return False
    opponents = opponents_of(view, view.me)
    if not any(map(view.can_act, opponents)) or any(map(_is_healing, opponents)):
        return False
    # An underdog who waited for an even chance would never fight, and would back away from a
    # dragon until the last round.
    usual = usual_chance(view, seat)
    faces_a_creature = any(each.profile.block != _NO_STAT_BLOCK for each in opponents)
    if faces_a_creature and usual < view.dial(outclassed):
        return False
    # The limits are meant for an even match, whose usual chance is a half, so scale them to this.
    return chance < limit * 2 * usual


def _least_chance(view: View, seat: Seat, pot: Pot) -> float:
    """The least chance of winning with which it stays in an even match."""
    limit = view.dial(_usual_limit(view, seat))
    # Withdrawing is paid for in Sweat, and the side that runs out first must take every hand as
    # it comes. So a side can wait for good cards only until it falls clearly behind.
    lead = (_lead_in_sweat(view, seat) + _LEEWAY) / _GREAT_LEAD
    limit += view.dial(fresher) * min(lead, 1) if lead > 0 else view.dial(wearier) * max(lead, -1)
    if _can_take_turns(view, seat):
        limit += view.dial(accompanied)
    if len(view.standing) > _A_FEW:
        limit -= view.dial(crowded)  # Patience would drag a big fight out, for little gain.
    bets_to_come = 0 if len(pot.shared) >= AFTER_THE_TURN else 1 if pot.shared else 2
    limit *= view.dial(early) ** bets_to_come
    wager = seat.wager or 1
    to_match = max(stake_for(view, seat, pot) - wager, 0)
    return limit + view.dial(pressed) * to_match - view.dial(committed) * (wager - 1)


def _usual_limit(view: View, seat: Seat) -> Dial:
    for opponent in seat.opponents:
        if _could_fell(view, view[opponent]):
            return doubtful
    me = view.me
    has_nothing_to_lose = not seat.wager and not me.spare("sweat")
    return poor if has_nothing_to_lose and not _is_ahead(me, opponents_of(view, me)) else hopeless


def _can_take_turns(view: View, seat: Seat) -> bool:
    """Whether a friend is playing one of its opponents, and will keep that foe paying. One with
    under half the foe's full Sweat would be the first to tire of that.
    """
    for each in seat.opponents:
        if len(view.get(Seat, each).opponents) > 1:
            return bool(2 * view.me.max_sweat >= view[each].max_sweat)
    return False


def _lead_in_sweat(view: View, seat: Seat) -> int:
    """What its side can spare, less what its foes can, as it was before this hand's wagers."""
    friends, foes = view.members(view.me.side), view.foes(view.me)
    ours: int = sum(each.sweat for each in friends) - len(friends) + seat.wager
    theirs: int = sum(each.sweat for each in foes) - len(foes)
    for opponent in seat.opponents:
        theirs += view.get(Seat, opponent).wager
    return ours - theirs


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
