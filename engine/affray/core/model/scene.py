"""What to draw, as rule sets describe it. The terminal map and the viewer both draw from this."""

from collections.abc import Iterable

from msgspec import Struct, field, structs

from affray.core.model.combatants import Combatant
from affray.core.model.field import Cell


class Tiling(Struct, frozen=True):
    """The shape of the grid, in cell widths. The default is squares."""

    corners: tuple[tuple[float, float], ...] = ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))
    row_height: float = 1.0
    odd_row_shift: float = 0.0


class Gauge(Struct, frozen=True):
    label: str
    value: int
    maximum: int


class Cards(Struct, frozen=True):
    label: str
    shown: tuple[str, ...]
    hidden: int


class Chips(Struct, frozen=True):
    label: str
    count: int


class Seat(Struct, frozen=True):
    note: str
    mark: str


class Area(Struct, frozen=True):
    label: str
    cells: tuple[Cell, ...]


class Token(Struct):
    gauges: list[Gauge] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    effects: list[str] = field(default_factory=list)
    cards: list[Cards] = field(default_factory=list)
    chips: list[Chips] = field(default_factory=list)
    facing: Cell | None = None
    seat: Seat | None = None


class Picture(Struct):
    """All that plugins drew of one moment. `links` are pairs of ids, each in order."""

    tokens: dict[str, Token]
    links: dict[tuple[str, str], None] = field(default_factory=dict)
    cards: list[Cards] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    tiling: Tiling = Tiling()
    areas: list[Area] = field(default_factory=list)


class Scene:
    """A picture of one moment, which `affray_draw_scene` fills in. Positions are drawn anyway."""

    def __init__(self, combatants: Iterable[Combatant]) -> None:
        self.tiling = Tiling()
        self._picture = Picture({combatant.id: Token() for combatant in combatants})

    def gauge(self, who: Combatant, label: str, value: int, maximum: int) -> None:
        """A bar. A combatant's first one is also drawn on its token."""
        self._picture.tokens[who.id].gauges.append(Gauge(label, value, maximum))

    def tag(self, who: Combatant, text: str) -> None:
        """A word or two, such as a condition."""
        self._picture.tokens[who.id].tags.append(text)

    def face(self, who: Combatant, toward: Cell) -> None:
        """Point a combatant at a cell."""
        self._picture.tokens[who.id].facing = toward

    def link(self, one: Combatant, other: Combatant) -> None:
        """Show that two combatants are engaged."""
        self._picture.links[min(one.id, other.id), max(one.id, other.id)] = None

    def cards(
        self, who: Combatant | None, label: str, shown: Iterable[str], hidden: int = 0
    ) -> None:
        """A row of cards, such as `As` and `Td`, with `hidden` more face down. None: the table."""
        rows = self._picture.cards if who is None else self._picture.tokens[who.id].cards
        rows.append(Cards(label, tuple(shown), hidden))

    def chips(self, who: Combatant, label: str, count: int) -> None:
        """A stack of counters, such as those staked on a hand."""
        self._picture.tokens[who.id].chips.append(Chips(label, count))

    def seat(self, who: Combatant, note: str = "", *, mark: str = "") -> None:
        """Bring a combatant's cards and chips to the table. A `mark` picks out a winner."""
        self._picture.tokens[who.id].seat = Seat(note, mark)

    def effect(self, who: Combatant, name: str) -> None:
        """Something that it is for a while, such as asleep. It is a tag, and on the field too."""
        self.tag(who, name)
        self._picture.tokens[who.id].effects.append(name)

    def area(self, label: str, cells: Iterable[Cell]) -> None:
        """Ground that something covers, such as a fire ball."""
        self._picture.areas.append(Area(label, tuple(cells)))

    def note(self, text: str) -> None:
        """A caption for the whole scene."""
        self._picture.notes.append(text)


def picture_of(scene: Scene) -> Picture:
    """What has been drawn, for the map and the viewer."""
    return structs.replace(scene._picture, tiling=scene.tiling)  # noqa: SLF001
