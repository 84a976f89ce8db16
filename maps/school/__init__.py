"""The school: its lessons, and the demonstration of each."""
