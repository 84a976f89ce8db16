"""A tick function for each family of games. Each calls the shared steps in its own order."""
