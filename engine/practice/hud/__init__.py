"""The practice overlay: one module for each part of it, and `overlay` to place them."""
