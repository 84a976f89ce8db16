"""The monsters: one brain, and a table for each kind. Read `soldier.py` first."""
