"""The menus. Unlike the rest of the screen they know the host, so only `engine.app.play` has them.

`rows` and `page` are the parts, `menu` works them, `panel` draws them, and `pages` holds the
tables. What the pages do to the game goes through a `session.Session`.
"""
