"""The data of a fight: dice, terms, combatants, events and state."""
