"""One module for each `foreshock` subcommand; each defines `command`."""
