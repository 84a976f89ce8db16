"""Drawing a scene with OpenGL 3.3: one renderer for each kind of thing."""
