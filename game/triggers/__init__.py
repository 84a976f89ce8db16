"""Unseen volumes and relays that make things happen."""
