"""Our fifteen monsters: a mine's lost crew, and what their digging woke. One file each."""
