"""The eight weapons, and what they and the monsters shoot."""
