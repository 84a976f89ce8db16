"""The game library that runs Python scripts. `engine.api` names what is public here."""
