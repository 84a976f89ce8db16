"""The Foreshock engine. `engine.api` is public; everything else here is internal."""
