"""Making levels from a seed. `levels.generate` is the way in."""
