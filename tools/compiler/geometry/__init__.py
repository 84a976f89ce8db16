"""From brushes to trees and faces.

Every hull is made the same way. `csg` keeps the parts of brush sides that no other brush hides,
`tree` splits space along them, and each leaf learns what fills it from points inside it (`cells`).
A first rough tree of the world (`outside`) tells which sides face the void and can be left out.
All models go through each step together, as one forest.
"""
