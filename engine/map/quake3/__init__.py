"""The adapter for Quake III's BSP."""
