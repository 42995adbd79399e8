"""The `Rules` that every topic adds to."""

from affray import Rules

rules = Rules("melee-phase")
