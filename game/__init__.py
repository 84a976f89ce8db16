"""Quake's rules, written against `engine.api`."""
