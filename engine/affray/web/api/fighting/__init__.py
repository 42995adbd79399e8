"""The parts of `api/fights.py`."""
