"""Lights, sounds, traps and markers."""
