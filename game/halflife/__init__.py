"""The entities of Half-Life and Counter-Strike that KZ and bhop maps are made of."""
