"""Each page of the menus: a function from the session to a title and a table of rows."""
