"""Why each line came out as it did, and what each roll needs, for people who read or play."""

from affray import Declared, Drawn, Event, Fell, Fight, Noted, Rolled, Save, Sum, Why, plus
from affray_versus.combatant import POOLS, Fighter
from affray_versus.events.ambushes import Ambushed, Checked, Foiled
from affray_versus.events.attacks import Pressed, ShotThrown, Swayed
from affray_versus.events.damage import Hit, StatSet
from affray_versus.events.hands import (
    Dealt,
    HandBegan,
    Looked,
    Refunded,
    Shared,
    Showed,
    Tied,
    Wagered,
    Withdrew,
    Won,
)
from affray_versus.health import make_save, save_dice
from affray_versus.registry import rules
from affray_versus.rules.ambushes import spring_ambush
from affray_versus.rules.checks import make_check
from affray_versus.rules.damage import pass_out
from affray_versus.rules.extra_attacks import extra_attack
from affray_versus.rules.hand import play_hand
from affray_versus.rules.missiles import resolve_shot
from affray_versus.rules.showdown import showdown
from affray_versus.rules.withdrawal import refund_disengaged, withdraw
from affray_versus.state import Challenge, Seat
from affray_versus.tables import results


@rules.explains(HandBegan)
def why_engaged(why: Why[Fighter], event: HandBegan) -> None:
    why.verdict("Fighters who are linked by attacks play one hand of poker to see who hits.")
    for attacker, _ in event.pairs:
        why.because(*_attack_of(why, attacker))


def _attack_of(why: Why[Fighter], who: str) -> list[Declared]:
    return [each for each in why.earlier(Declared, who) if each.question in ("declare", "target")]


@rules.explains(Dealt)
def why_dealt(why: Why[Fighter], event: Dealt) -> None:
    why.number("Cards in hand", event.in_hand)
    if event.face_up.terms:
        why.number("Cards face up", event.face_up)


@rules.explains(Looked)
def why_held(why: Why[Fighter], event: Looked) -> None:
    why.because(*[each for each in why.earlier(Drawn, event.who) if each.cards == event.cards])


@rules.explains(Refunded, by=refund_disengaged)
def why_refunded(why: Why[Fighter], event: Refunded) -> None:
    why.verdict("One who is left with nobody to fight has the wager back.")
    if act := why.subject(withdraw):
        why.because(*why.earlier(Withdrew, act.actor.id, during=withdraw))


@rules.explains(Showed)
def why_ranked(why: Why[Fighter], event: Showed) -> None:
    why.verdict("A fighter's hand is made from its own cards and the shared ones.")
    why.because(*why.earlier(Dealt, event.who), *why.earlier(Looked, event.who))
    why.because(*why.earlier(Shared, during=play_hand))


def _show_hands(why: Why[Fighter], event: Won | Tied | Hit) -> tuple[str, str]:
    """Link to the cards of both, and return each one's hand in words."""
    why.because(*why.earlier(Shared, during=play_hand))
    hands = []
    for who in (event.who, event.target):
        why.because(*why.earlier(Showed, who, during=showdown))
        hands.append(f"{why.name(who)} has {why.get(Seat, who).rank}")
    return hands[0], hands[1]


@rules.explains(Tied)
def why_tied(why: Why[Fighter], event: Tied) -> None:
    why.verdict("{} and {}, so neither hand is better.".format(*_show_hands(why, event)))


@rules.explains(Won)
def why_won(why: Why[Fighter], event: Won) -> None:
    winner, loser = why[event.who], why[event.target]
    ours, theirs = _show_hands(why, event)
    if why.is_helpless(loser):
        why.verdict(f"{loser.name} is helpless, and loses whatever the cards.")
    elif why.get(Seat, winner.id).rank == why.get(Seat, loser.id).rank:
        why.verdict(f"{ours} and {theirs}, and the attacker wins a tie.")
    else:
        why.verdict(f"{ours}, and {theirs}. The better hand hits the worse.")
    why.number("The Win, which sets how hard", event.win)
    is_the_wager = event.win.total == why.get(Seat, winner.id).wager
    size = f"{event.win.total}, which {winner.name} wagered" if is_the_wager else event.win.total
    why.verdict(f"The Win is {size}, and {_band(why, event)} is {event.level} damage.")
    _link_own_choices(why, event.who)


def _band(why: Why[Fighter], event: Won) -> str:
    """The Wins that give the same level of damage as this one, such as `2 to 4`."""
    bounds = sorted(row.least_win for row in why.table(results).values())
    low = max((each for each in bounds if each <= event.win.total), default=event.win.total)
    high = next((each - 1 for each in bounds if each > event.win.total), None)
    if high is None:
        return f"{low} or more"
    return str(low) if low == high else f"{low} to {high}"


def _link_own_choices(why: Why[Fighter], who: str) -> None:
    """Whom this fighter attacked, if anyone, and the bet that made its wager what it is."""
    if why.get(Challenge, who).target:
        why.because(*_attack_of(why, who))
    for wagered in why.earlier(Wagered, who, during=play_hand)[-1:]:
        answers = why.earlier(Declared, who, during=play_hand)
        why.because(wagered, *[each for each in answers if each.seq < wagered.seq][-1:])


@rules.explains(Hit)
def why_hit(why: Why[Fighter], event: Hit) -> None:
    wins = [each for each in why.earlier(Won, event.who, showdown) if each.target == event.target]
    if why.subject(resolve_shot):
        why.verdict(f"The shot hit, and a d4 made its damage {event.level}.")
        why.because(*why.earlier(ShotThrown, event.who, resolve_shot))
        why.because(*why.earlier(Swayed, event.who, resolve_shot))
    elif why.subject(extra_attack):
        why.because(*why.earlier(Pressed, event.who, extra_attack)[-1:])
        why.because(*why.earlier(Swayed, event.who, extra_attack))
    else:
        for won in wins[-1:]:
            why_won(why, won)
            why.because(won)
        _why_ambushed(why, event)
        why.because(*why.earlier(Swayed, event.who, showdown))
        why.because(*why.earlier(Swayed, event.who, spring_ambush))
    losses = {"Blood": event.blood, "Tears": event.tears}
    for pool, lost in losses.items():
        if lost.terms:
            why.number(f"{pool} lost, by the weapon table's cell for {event.level} damage", lost)


@rules.explains(ShotThrown)
def why_shot(why: Why[Fighter], event: ShotThrown) -> None:
    why.number("Casting dice", event.dice)
    why.verdict("A shot hits if any die shows Blood, or if its target is helpless.")
    why.because(*why.earlier(Rolled, event.who, resolve_shot))


@rules.explains(Swayed)
def why_swayed(why: Why[Fighter], event: Swayed) -> None:
    for name, number in (("Bonus", event.bonus), ("The target's defence", event.defense)):
        if number.terms:
            why.number(name, number)
    why.because(*why.earlier(Rolled, event.who)[-1:])
    points = abs(event.bonus.total - event.defense.total)
    why.verdict(f"A roll of {points} or less overturns the result, and it shows {event.roll}.")


@rules.explains(Pressed)
def why_pressed(why: Why[Fighter], event: Pressed) -> None:
    why.verdict("One more attack is a hand dealt face up, in which only the attacker can hit.")
    why.because(*why.earlier(Drawn, during=extra_attack))


def _why_ambushed(why: Why[Fighter], event: Hit | Foiled) -> None:
    if (ambush := why.subject(spring_ambush)) is None:
        return
    why.because(*why.earlier(Ambushed, ambush.actor.id, during=spring_ambush))
    terms = []
    for fighter, sign in ((ambush.actor, 1), (ambush.target, -1)):
        for checked in why.earlier(Checked, fighter.id, during=spring_ambush)[-1:]:
            why.because(checked)
            terms.append(
                plus(sign * checked.score.total, f"{fighter.name}'s {checked.check.title()}")
            )
    if len(terms) < 2:
        why.verdict(f"{ambush.target.name} makes no check, and so loses by at least 1.")
        return
    margin = int(terms[0].amount + terms[1].amount)
    why.number("Care less Observation", Sum(margin, tuple(terms)))
    if isinstance(event, Foiled):
        outcome = "so the ambush fails"
    elif (
        margin <= 0
        and event.who == ambush.actor.id
        and why.earlier(Swayed, event.who, spring_ambush)
    ):
        outcome = "but luck rescues the attack"
    else:
        outcome = (
            f"and the game's table for that has {why.name(event.who)} hit for {event.level} damage"
        )
    why.verdict(f"The attacker's Care less the defender's Observation is {margin}, {outcome}.")


rules.explains(Foiled)(_why_ambushed)


@rules.explains(Checked)
def why_scored(why: Why[Fighter], event: Checked) -> None:
    why.number("Score", event.score)
    why.because(*why.earlier(Rolled, event.who, during=make_check))
    why.because(*why.earlier(Declared, event.who, during=make_check))
    if check := why.subject(make_check):
        force = check.life_force.title()
        why.verdict(
            f"On the dice, 4 is Blood, 5 is Sweat and 6 is Tears. Once any rerolls are made, each "
            f"die that shows {force} lets one of the best numbers count."
        )


@rules.explains(Fell, by=pass_out)
def why_fallen(why: Why[Fighter], event: Fell) -> None:
    fighter = why[event.who]
    empty = [f"{pool.title()} is {left}" for pool in POOLS if (left := getattr(fighter, pool)) <= 0]
    why.verdict(f"{fighter.name}'s {' and '.join(empty)}. A fighter passes out when any is 0.")
    if fighter.dead:
        why.verdict("It dies when one is as far below 0 as it began above.")
    blows: list[Event] = []
    for other in (*why.get(Seat, event.who).opponents, *_ambushers(why)):
        blows += [each for each in why.earlier(Hit, other) if each.target == event.who]
    why.because(*blows or why.earlier(StatSet, event.who)[-2:])


def _ambushers(why: Why[Fighter]) -> tuple[str, ...]:
    ambush = why.subject(spring_ambush)
    return (ambush.actor.id, ambush.target.id) if ambush else ()


@rules.explains(Noted, by=make_save)
def why_saved(why: Why[Fighter], event: Noted) -> None:
    why.number("Dice thrown", why.value(save_dice))
    why.verdict("It takes a 4, which is Blood, on any die. The game has no saves: this is assumed.")


@rules.prompts(make_save, "save")
def what_saves(fight: Fight[Fighter], save: Save[Fighter]) -> str:
    return "needing a 4 on any die"
