"""Our models, under Quake's file names and frame numbers. `catalogue` lists them all."""
