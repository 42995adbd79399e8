"""Everything that can happen in a fight, and how each thing changes it."""
