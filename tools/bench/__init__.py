"""What `foreshock bench` measures."""
