"""A row of a map's visibility data: one bit for each cluster from 1 on, lowest bit first.

A zero byte is followed by how many zero bytes it stands for.
"""

from engine.jit import Array, routine


@routine
def add_row(rows: Array, offset: int, seen: Array) -> None:
    """Flag the clusters of the row at `offset`. A row that runs past its end is clamped."""
    cluster = 1
    while cluster < len(seen) and offset < len(rows):
        bits = rows[offset]
        offset += 1
        if bits:
            for bit in range(min(8, len(seen) - cluster)):
                if bits >> bit & 1:
                    seen[cluster + bit] = 1
            cluster += 8
        elif offset < len(rows):
            cluster += 8 * int(rows[offset])
            offset += 1
