"""Variables, commands and config files."""
