"""Finds the faces that an eye may see."""

from typing import Annotated

import numpy as np

from engine.jit import Array, Bytes, Ints, array_of, kernel, routine
from engine.map.surfaces import Faces
from engine.map.visibility import Tree, height_above

# Row 0 is the eye; the others are the inward normals of the four planes through it.
Frustum = Annotated[Array, array_of(np.float64, 2)]
# A brush entity that is drawn along with the world, and the frustum in its own space.
MOVER = np.dtype([("first_face", "i4"), ("face_count", "i4"), ("frustum", "f8", (5, 3))])
Movers = Annotated[Array, array_of(MOVER)]


@routine
def box_in_view(frustum: Frustum, mins: Array, maxs: Array) -> bool:
    """Whether any of a box is on the inner side of all four planes."""
    for plane in range(1, 5):
        reach = 0.0
        for axis in range(3):
            corner = maxs[axis] if frustum[plane, axis] > 0 else mins[axis]
            reach += frustum[plane, axis] * (corner - frustum[0, axis])
        if reach < 0:
            return False
    return True


@kernel
def find_faces(
    tree: Tree, faces: Faces, frustum: Frustum, movers: Movers, seen: Bytes, found: Ints
) -> tuple[int, int]:
    """List the faces that the eye may see, and return where the world's start and end.

    Those are nearest first. The movers' come before them, since doors hide a lot.
    """
    planes, nodes, leafs, marks, visible, stack = tree
    for number in range(len(seen)):
        seen[number] = 0
    count = 0
    for mover in movers:
        for number in range(mover.first_face, mover.first_face + mover.face_count):
            count = _offer_face(faces, number, mover.frustum, seen, found, count)
    first = count
    stack[0], depth = 0, 1
    while depth:
        depth -= 1
        number = stack[depth]
        if not visible[number]:
            continue
        if number < 0:
            leaf = leafs[-1 - number]
            for mark in range(leaf.first_mark, leaf.first_mark + leaf.mark_count):
                count = _offer_face(faces, marks[mark], frustum, seen, found, count)
        elif box_in_view(frustum, nodes[number].mins, nodes[number].maxs):
            node = nodes[number]
            height = height_above(planes[node.plane], frustum[0, 0], frustum[0, 1], frustum[0, 2])
            near = 0 if height >= 0 else 1
            stack[depth], stack[depth + 1] = node.children[1 - near], node.children[near]
            depth += 2
    return first, count


@routine
def _offer_face(
    faces: Faces, number: int, frustum: Frustum, seen: Bytes, found: Ints, count: int
) -> int:
    if seen[number]:
        return count
    seen[number] = 1
    face = faces[number]
    facing = height_above(face, frustum[0, 0], frustum[0, 1], frustum[0, 2]) > 0
    if not (facing and box_in_view(frustum, face.mins, face.maxs)):
        return count
    found[count] = number
    return count + 1
