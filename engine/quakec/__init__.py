"""A game library that interprets a progs.dat. `library.py` is the way in."""
