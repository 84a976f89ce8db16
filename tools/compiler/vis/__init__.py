"""Works out which leaves can see which."""
