"""Logs: their format, reading and writing them, and the Story that one tells."""
