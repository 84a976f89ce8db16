"""Tool-assisted runs: a search for faster inputs, and their proof in the real game."""
