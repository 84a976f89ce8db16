"""Where a map puts the player."""

START_CLASSES = ("info_player_start", "info_player_deathmatch", "info_player_coop")  # best first
