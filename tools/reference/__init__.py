"""Writes what is made from the public code: `python -m tools.reference`."""
