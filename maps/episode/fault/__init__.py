"""The last level: a rift of lava under the ribs of something vast, and the pit at its end."""
