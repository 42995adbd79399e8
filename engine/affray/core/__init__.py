"""Events, state, dice, questions, and the Fight that rules talk to."""
