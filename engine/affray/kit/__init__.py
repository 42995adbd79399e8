"""Parts for any rule set: squares, hexes, and routes across them."""
