"""The forms of the place Compare. Their operations are reached through `studies`."""
