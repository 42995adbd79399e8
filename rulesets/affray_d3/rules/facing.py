"""Combat facing: the places round a defender, and who takes each."""

from collections.abc import Iterable

from affray import GM, Board, Choice, Confirm, Fight, Record, Situation
from affray_d3.combatant import Fighter
from affray_d3.events.positions import Faced
from affray_d3.ground import is_near_wall
from affray_d3.registry import rules
from affray_d3.rules.melees import melee_of
from affray_d3.tables import Facing, places, sizes

BEHIND = ("rear", "rear flank")
_LOW_INTELLIGENCE = 5
_BEST_PLACE_FIRST = ("rear", "rear flank", "unshielded flank", "flank", "front")

unshielded_flank = rules.option(
    "unshielded_flank",
    False,
    "The GM's usual ruling on whether a flank attacker can get at the unshielded side.",
)


class Ring(Record):
    """A defender, and places that are open round it."""

    actor: Fighter
    places: tuple[Facing, ...]

    def swap(self, old: Iterable[str], new: Facing) -> tuple[Facing, ...]:
        return tuple([new if place in old else place for place in self.places])


def nth_place(fight: Situation[Fighter], number: int) -> Facing:
    table = fight.table(places)
    return (table.get(str(number)) or table["more"]).facing


def ring_size(fight: Situation[Fighter], defender: Fighter, attacker: Fighter) -> int:
    """How many of the attacker's size surround this defender."""
    size: int = getattr(fight.table(sizes)[defender.profile.size], attacker.profile.size)
    return size


def place_for_latecomer(fight: Fight[Fighter], defender: Fighter) -> Facing:
    """The place left for one who comes at a defender after the places were shared out."""
    place = nth_place(fight, len(defender.attackers) + 1)
    if place == "rear" and any(fight[each].facing == "rear" for each in defender.attackers):
        place = "rear flank"
    return _guarded(fight, defender, (place,))[0]


def _guarded(
    fight: Fight[Fighter], defender: Fighter, open_places: tuple[Facing, ...]
) -> tuple[Facing, ...]:
    if "rear" in open_places or "rear flank" in open_places:
        open_places = fight.run(use_wall, Ring(defender, open_places))
    if "rear" in open_places:
        open_places = fight.run(back_to_back, Ring(defender, open_places))
    return open_places


@rules.step("printed")
def use_wall(fight: Fight[Fighter], ring: Ring) -> tuple[Facing, ...]:
    """If anyone in the melee is within 10 feet of a wall, a defender can set its back to it.

    Those who would have been behind it are on its flanks instead.
    """
    field = fight.field
    melee = melee_of(fight, ring.actor).fighters if field.rows else ()
    if any(is_near_wall(field, each.at) for each in melee) and fight.ask(
        ring.actor, Confirm("Put your back to the wall?", id="use_wall")
    ):
        return ring.swap(BEHIND, "flank")
    return ring.places


@rules.step("printed")
def back_to_back(fight: Fight[Fighter], ring: Ring) -> tuple[Facing, ...]:
    """Allies of at least Low intelligence pair off, which turns the rear into a rear flank.

    Of an odd number, the one left out is the least hard pressed.
    """
    defender = ring.actor
    pairing = [
        each
        for each in melee_of(fight, defender).fighters
        if each.side == defender.side and each.profile.intelligence >= _LOW_INTELLIGENCE
    ]
    if len(pairing) % 2:
        pairing.remove(min(reversed(pairing), key=lambda each: len(each.attackers)))
    return ring.swap(("rear",), "rear flank") if defender in pairing else ring.places


@rules.step("printed")
def open_flank(fight: Fight[Fighter], ring: Ring) -> tuple[Facing, ...]:
    """A flank attacker meets the shield, unless the GM lets one get at the other side."""
    prompt = f"Can an attacker get at {ring.actor.name}'s unshielded flank?"
    usual = fight.option(unshielded_flank)
    if not fight.ask(GM, Confirm(prompt, default=usual, id="unshielded_flank")):
        return ring.places
    first = ring.places.index("flank")
    return (*ring.places[:first], "unshielded flank", *ring.places[first + 1 :])


@rules.step("printed")
def assign_facing(fight: Fight[Fighter], defender: Fighter) -> None:
    """The more attackers a defender has, the more of them are on its flanks and at its back."""
    waiting = [fight[each] for each in defender.attackers]
    by_number = tuple([nth_place(fight, number + 1) for number in range(len(waiting))])
    open_places = _guarded(fight, defender, by_number)
    if defender.shield and "flank" in open_places:
        open_places = fight.run(open_flank, Ring(defender, open_places))
    waiting.sort(key=_claim, reverse=True)
    changes = []
    for place in sorted(open_places, key=_BEST_PLACE_FIRST.index):
        all_alike = open_places.count(place) >= len(waiting)
        if all_alike or place == "front":
            attacker = waiting[0]
        elif place == "rear":
            attacker = _pick_rear(fight, defender, waiting)
        else:
            attacker = _attackers_pick(fight, defender, waiting, place)
        open_places = _less_one(open_places, place)
        waiting.remove(attacker)
        if attacker.facing != place:
            changes.append((attacker.id, place))
    if changes:
        fight.emit(Faced(defender.id, tuple(changes)))


def _less_one(open_places: tuple[Facing, ...], place: Facing) -> tuple[Facing, ...]:
    index = open_places.index(place)
    return open_places[:index] + open_places[index + 1 :]


def _menace(attacker: Fighter) -> tuple[int, int]:
    """A back stab counts for most, and then a low THAC0."""
    return attacker.backstab, -attacker.thac0


def _claim(attacker: Fighter) -> tuple[tuple[int, int], int]:
    """The most menacing get the best places. Among equals, whoever holds one keeps it."""
    return _menace(attacker), -_BEST_PLACE_FIRST.index(attacker.facing)


def _pick_rear(fight: Fight[Fighter], defender: Fighter, waiting: list[Fighter]) -> Fighter:
    """The defender's choice, unless it is surrounded or mindless. The surprised declare none."""
    if defender.surrounded or not defender.profile.intelligence:
        return _attackers_pick(fight, defender, waiting, "rear")
    if defender.surprised:
        return _at_random(fight, defender, waiting)
    options: list[Fighter | str] = [*sorted(waiting, key=_menace), "anyone"]
    question = Choice("Whom do you leave at your back?", options, id="rear_attacker", secret=True)
    answer = fight.ask(defender, question)
    return answer if isinstance(answer, Fighter) else _at_random(fight, defender, waiting)


def _attackers_pick(
    fight: Fight[Fighter], defender: Fighter, waiting: list[Fighter], place: Facing
) -> Fighter:
    """The attackers' choice, unless all of them are mindless."""
    if leader := _first_with_a_mind(fight, defender.attackers):
        question_id = "rear_attacker" if place == "rear" else "flank_attacker"
        prompt = f"Who takes {defender.name}'s {place}?"
        question = Choice(prompt, tuple(waiting), id=question_id, secret=True)
        return fight.ask(fight.side(leader.side), question)
    return _at_random(fight, defender, waiting)


def _first_with_a_mind(board: Board[Fighter], ids: Iterable[str]) -> Fighter | None:
    return next((board[each] for each in ids if board[each].profile.intelligence), None)


def _at_random(fight: Fight[Fighter], defender: Fighter, waiting: list[Fighter]) -> Fighter:
    by_id = sorted(waiting, key=lambda each: each.id)
    return by_id[fight.roll(defender, f"1d{len(by_id)}", "place") - 1]
