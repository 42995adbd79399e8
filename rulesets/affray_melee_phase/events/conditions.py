"""The events that change how a character is faring."""

from affray import Board, Event, State, Sum
from affray_melee_phase.combatant import DOWNING_WOUNDS, Character


class Dazed(Event, tag="melee-phase.dazed"):
    """A character is Dazed, and loses the rest of this Turn's Melee Actions."""

    who: str
    says = "{who} is Dazed."

    def apply(self, state: State[Character]) -> None:
        state.update(self.who, dazed=True, actions_left=0)


class StaminaChanged(Event, tag="melee-phase.stamina_changed"):
    """A character has this much Stamina `left`, having `spent` some, healed or been corrected."""

    who: str
    left: int
    spent: int = 0

    def apply(self, state: State[Character]) -> None:
        who = state[self.who]
        lost = max(0, who.stamina_lost + who.stamina - self.left)
        state.update(self.who, stamina=self.left, stamina_lost=lost)

    def tell(self, board: Board[Character]) -> str:
        shrug = f" shrugs off {self.spent}, and" if self.spent else ""
        return f"{board.name(self.who)}{shrug} has {self.left or 'no'} Stamina left."


class Wounded(Event, tag="melee-phase.wounded"):
    """A character takes its first Wound."""

    who: str

    def apply(self, state: State[Character]) -> None:
        state.update(self.who, wounds=1)

    def tell(self, board: Board[Character]) -> str:
        who = board[self.who]
        return f"{who.name} is Wounded and Dazed." if who.dazed else f"{who.name} is Wounded."


class Downed(Event, tag="melee-phase.downed"):
    """A character is hurt too badly to go on. The engine's `Fell` follows."""

    who: str
    says = "{who} can take no more."
    bookkeeping = True

    def apply(self, state: State[Character]) -> None:
        state.update(self.who, wounds=DOWNING_WOUNDS, actions_left=0, odd_hp=0)


class Healed(Event, tag="melee-phase.healed"):
    """A character is no longer Wounded."""

    who: str
    says = "{who} is no longer Wounded."

    def apply(self, state: State[Character]) -> None:
        state.update(self.who, wounds=0)


class HitPointsCounted(Event, tag="melee-phase.hit_points_counted"):
    """A house rule gives hit points, or below 0 takes them. `odd` of them are carried over, and
    the rest now take effect.
    """

    who: str
    change: int
    odd: int

    def apply(self, state: State[Character]) -> None:
        state.update(self.who, odd_hp=self.odd)

    def tell(self, board: Board[Character]) -> str:
        verb = "regains" if self.change > 0 else "loses"
        points = "hit point" if abs(self.change) == 1 else "hit points"
        return f"{board.name(self.who)} {verb} {abs(self.change)} {points}."


class SaveRolled(Event, tag="melee-phase.save_rolled"):
    """A character tries to resist something, and does if `roll` + `bonus` is above 0."""

    who: str
    against: str
    roll: int
    bonus: Sum
    success: bool

    def tell(self, board: Board[Character]) -> str:
        verb = "saves" if self.success else "fails to save"
        return f"{board.name(self.who)} {verb} against {self.against}."


class RecoveryRolled(Event, tag="melee-phase.recovery_rolled"):
    """A Dazed character tries to recover, and does if `roll` + `bonus` is above 0."""

    who: str
    roll: int
    bonus: Sum
    success: bool

    def apply(self, state: State[Character]) -> None:
        if self.success:
            state.update(self.who, dazed=False)

    def tell(self, board: Board[Character]) -> str:
        return f"{board.name(self.who)} {'recovers' if self.success else 'is still Dazed'}."


class Roused(Event, tag="melee-phase.roused"):
    """A character is no longer Dazed, with no roll."""

    who: str
    says = "{who} is no longer Dazed."

    def apply(self, state: State[Character]) -> None:
        state.update(self.who, dazed=False)


class Grappled(Event, tag="melee-phase.grappled"):
    """A Grapple is tried, and takes hold if `roll` + `bonus` is above 0."""

    who: str
    target: str
    roll: int
    bonus: Sum
    success: bool

    def tell(self, board: Board[Character]) -> str:
        verb = "grapples" if self.success else "fails to grapple"
        return f"{board.name(self.who)} {verb} {board.name(self.target)}."


class Held(Event, tag="melee-phase.held"):
    """A character is held to the end of the Turn `through`. A Turn already past frees it."""

    who: str
    through: int

    def apply(self, state: State[Character]) -> None:
        state.update(self.who, held_through=self.through)

    def tell(self, board: Board[Character]) -> str:
        if self.through < board.round:
            return f"{board.name(self.who)} is no longer held."
        return f"{board.name(self.who)} is held until the end of Turn {self.through}."
