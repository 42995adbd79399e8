"""The one collection that every topic of the rules adds to."""

from affray import Rules

rules = Rules("versus")
