"""The encounter: one description of a fight that serves every rule set, and its reader."""
