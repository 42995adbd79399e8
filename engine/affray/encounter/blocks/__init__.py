"""Stat blocks as they are printed: from untidy text to a StatBlock, and what was left out."""
