"""The rules, with one file for each heading of the rulebook."""
