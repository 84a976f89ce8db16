"""Timed runs and the coach. `server`, `client` and `hud` plug the modules here into a game."""
