"""Scenario files, which give a fight's rolls and what should come of them."""
