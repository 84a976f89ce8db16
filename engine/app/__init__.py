"""The program: client and server joined, start-up, the frame loop and the menus."""
