"""Running the rules again on a log: verify, what-if, forks and looking ahead."""
