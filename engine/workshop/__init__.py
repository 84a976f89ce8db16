"""What a modder or mapper works with while the game runs: reloading, inspecting and timing."""
