"""Our sounds, under Quake's file names. `catalogue` gathers them; `foley` has their parts."""
