"""The events that only house rules bring about: a bonus tested, and one more attack."""

from affray import Board, Event, Sum
from affray_versus.rules.cards import Rank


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
