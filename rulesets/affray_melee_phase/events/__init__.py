"""Everything that can happen under these rules, besides the engine's own events."""
