"""The events of attacks outside a hand, and of a bonus that is tested."""

from affray import Board, Event, State, Sum
from affray_versus.rules.cards import Rank
from affray_versus.state import enter_combat


class Swayed(Event, tag="versus.swayed"):
    """`who` rolled a die to see if `bonus` less `defense` overturns a result. `text` says which."""

    who: str
    bonus: Sum
    defense: Sum
    roll: int
    overturned: bool


class Pressed(Event, tag="versus.pressed"):
    """`who` made one more attack, and these are the two hands, which were dealt face up."""

    who: str
    target: str
    rank: Rank
    target_rank: Rank

    def tell(self, board: Board) -> str:
        attacker, target = board.name(self.who), board.name(self.target)
        return (
            f"{attacker} makes one more attack on {target}: {self.rank} against {self.target_rank}."
        )


class ShotThrown(Event, tag="versus.shot_thrown"):
    """`who` threw so many casting `dice` for a shot, which puts both in combat."""

    who: str
    target: str
    dice: Sum
    faces: tuple[str, ...]
    hit: bool

    def apply(self, state: State) -> None:
        enter_combat(state, self.who, self.target)

    def tell(self, board: Board) -> str:
        fate = "flies true" if self.hit else "goes wide"
        return f"{board.name(self.who)}'s shot {fate} ({', '.join(self.faces)})."
