"""How characters with no player choose."""
