"""The log of every attempt and jump, and what it says of the player over days."""
