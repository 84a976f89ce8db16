"""What QuakeC may ask of the engine. To add a builtin, write a function and a row in `table.py`."""
