"""The window and everything drawn flat over the game."""
