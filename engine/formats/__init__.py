"""Quake's files, from bytes to arrays and back, and the search path that finds them."""
