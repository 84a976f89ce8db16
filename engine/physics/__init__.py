"""Traces through hulls and boxes, the player mover and its profiles."""
