"""The events, by subject."""
