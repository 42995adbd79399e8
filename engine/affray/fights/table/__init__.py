"""Play with people: their entries, orders and advice, and the GM."""
