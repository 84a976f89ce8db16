"""What TrenchBroom needs to make maps for Foreshock and its mods."""
