"""The parts that rules are made of, how patches change them, and what they may read."""
