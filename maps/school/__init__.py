"""The schools: their lessons, and the demonstration of each."""
