"""The scripts that make our own maps, beside what they make."""
