"""The mixer and the sound device."""
