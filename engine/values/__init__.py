"""The plain values that rooms pass to one another."""
