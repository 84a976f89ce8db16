"""The client's side of practice: what the coach knows, and the ghost."""
