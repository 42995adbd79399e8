"""One fight at a time: run, verify, what-if, forks, play at the table, and scenarios."""
