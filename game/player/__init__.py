"""The player: what they carry, what hurts them, and how they look."""
