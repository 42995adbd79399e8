"""Logs: their format, and running, replaying, verifying, branching and playing a fight."""
