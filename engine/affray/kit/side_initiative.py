"""Initiative by sides: each rolls a d6 every round, and those that tie act at the same time."""

from collections.abc import Sized
from contextlib import AbstractContextManager, nullcontext
from itertools import groupby

from affray.core.fight import Fight
from affray.core.model.combatants import Side
from affray.core.model.events import Event
from affray.core.model.state import Board, Slice, State
from affray.core.recording.why import Why
from affray.kit.hit_points import AtOnceBegan, HitPoints
from affray.rulebook.rules import Rules

_MOST_REROLLS = 20
Order = tuple[tuple[str, ...], ...]


class _Initiative(Slice):
    order: Order = ()


class InitiativeRolled(Event, tag="kit.initiative_rolled"):
    """The order of the sides' turns, and what each rolled."""

    order: Order
    scores: tuple[tuple[str, int], ...]

    def apply(self, state: State) -> None:
        state.put(_Initiative(self.order))

    def tell(self, board: Board) -> str:
        return f"Initiative: {', '.join(f'{side} {score}' for side, score in self.scores)}."


class SideInitiative:
    """Declares the `phase` `initiative`, its step `roll_initiative`, and the option `reroll_ties`.

    Return `InitiativeRolled` from `affray_register_events`.
    """

    def __init__(self, rules: Rules, hit_points: HitPoints) -> None:
        reroll_ties = rules.option(
            "reroll_ties", False, "Sides that tie roll initiative again.", "printed"
        )

        @rules.step("printed")
        def roll_initiative(fight: Fight, side: Side) -> int:
            """A side rolls a d6."""
            return fight.roll(side, "1d6", "initiative")

        @rules.phase("printed")
        def initiative(fight: Fight) -> None:
            """Each side rolls, and the highest goes first. Sides that tie act at the same time."""
            sides = [side for side in fight.sides if fight.members(side.name)]
            rolls = {side.name: [fight.run(roll_initiative, side)] for side in sides}
            for _ in range(_MOST_REROLLS if fight.option(reroll_ties) else 0):
                scores = list(rolls.values())
                for side in [each for each in sides if scores.count(rolls[each.name]) > 1]:
                    rolls[side.name].append(fight.run(roll_initiative, side))
            fight.emit(_ranking(rolls))

        @rules.explains(InitiativeRolled)
        def why_first(why: Why, event: InitiativeRolled) -> None:
            why.verdict("The side with the higher roll takes its whole turn first.")

        @rules.explains(AtOnceBegan)
        def why_at_once(why: Why, event: AtOnceBegan) -> None:
            why.verdict("The sides tied for initiative, so nobody falls until all have acted.")
            why.because(*why.earlier(InitiativeRolled)[-1:])

        self.phase, self.roll_initiative, self._hit_points = initiative, roll_initiative, hit_points

    def order(self, board: Board) -> Order:
        """The names of the sides, in the order of their turns. Those that tied are together."""
        return board.get(_Initiative).order

    def together(self, fight: Fight, sides: Sized, text: str) -> AbstractContextManager[None]:
        """A `with` in which nobody falls, if there are several sides. `text` announces it."""
        return self._hit_points.at_once(fight, text) if len(sides) > 1 else nullcontext()


def _ranking(rolls: dict[str, list[int]]) -> InitiativeRolled:
    ranked = sorted(rolls, key=rolls.__getitem__, reverse=True)
    # In a tie someone must still move first, and take the ground. The die's parity says who.
    order = [tuple(tied)[:: (-1) ** roll[0]] for roll, tied in groupby(ranked, rolls.__getitem__)]
    return InitiativeRolled(tuple(order), tuple([(name, rolls[name][-1]) for name in ranked]))
