"""Models by script: shapes, materials, a skeleton, and clips that are sampled to MDL frames.

A model faces +x, with +y to its left and +z up, in Quake's units. Make a `Mesh` from `shapes`,
bind it to a `Skeleton`, write `clips`, and hand all three to a `Model`. `sheet` draws the result.
"""
