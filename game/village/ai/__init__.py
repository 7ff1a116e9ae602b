"""How villagers decide."""
