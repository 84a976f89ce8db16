"""Brushes that move: doors, lifts, trains and buttons."""
