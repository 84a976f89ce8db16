"""Timed runs and the coach. The modules here are pure; `server` and `client` put them to use."""
