"""Plugins: their hooks, finding and loading them, and compiling them into one rulebook."""
