"""The messages between client and server, their bytes, the queue and demos."""
