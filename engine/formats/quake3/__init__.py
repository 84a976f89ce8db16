"""Quake III's files."""
