"""The rules, one file for each heading of the rulebook. `phases.py` says when each comes up."""
