"""The player mover, and the profiles that it moves by."""
