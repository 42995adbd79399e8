"""What a block's attacks come to, once they are read."""

from affray.core.records import Record
from affray.core.stat_block import Strike
from affray.encounter.catalogue import Item


class Routine(Record):
    """`weapon` is the one that the attacks name. `effects` ride on a hit, as poison does."""

    strikes: tuple[Strike, ...] = ()
    rate: float = 1
    weapon: Item | None = None
    effects: tuple[str, ...] = ()
