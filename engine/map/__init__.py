"""A level as the engine reads it, whatever format it came from."""
