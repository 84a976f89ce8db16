"""What the timed courses share."""
