"""The palette files, the font, the status bar and the menu art."""
