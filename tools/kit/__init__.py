"""Kits for making content by script: painting, brushes, models and sounds."""
