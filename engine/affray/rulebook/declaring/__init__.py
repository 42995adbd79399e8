"""The methods of `Rules` that declare data and patches. `rulebook/rules.py` has the rest."""
