"""The server's side of practice: timing the player, keeping records, and the commands."""
