"""Tracing a box through a map, and asking what fills a point."""
