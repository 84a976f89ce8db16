"""The first level: a mine in a quarry, round the headframe over its flooded shaft."""
