"""Things to pick up."""
