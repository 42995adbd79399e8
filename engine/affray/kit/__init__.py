"""Parts for any rule set: grids and routes, hit points, the d20 attack, and tactics."""
