"""How fighters with no player decide. Questions not answered here go to their defaults."""
