"""Finds the faces in view and sorts their triangles into one batch for each material.

`visible` has a flag for every node and, counting from its end, for every leaf, so a node's
child number indexes it whichever kind the child is.
"""

from typing import Annotated

import numpy as np

from engine.formats.bsp import Leafs, Nodes, Planes
from engine.jit import Array, Bytes, Ints, Record, array_of, kernel, routine
from engine.render.brush_mesh import DrawnFaces
from engine.render.view import Frustum, box_in_view

BATCH = np.dtype([("material", "i4"), ("first", "i4"), ("count", "i4")])
Batches = Annotated[Array, array_of(BATCH)]


@kernel
def mark_visible_nodes(nodes: Nodes, visible: Bytes) -> None:
    """Flag the nodes that have a flagged leaf below them. They must start unflagged."""
    changed = True
    while changed:  # twice, if children come after their parents as they usually do
        changed = False
        for number in range(len(nodes) - 1, -1, -1):
            children = nodes[number].children
            if not visible[number] and (visible[children[0]] or visible[children[1]]):
                visible[number] = 1
                changed = True


@routine
def height_above(plane: Record, x: float, y: float, z: float) -> float:
    """The distance of a point in front of a plane, or of a face."""
    return plane.normal[0] * x + plane.normal[1] * y + plane.normal[2] * z - plane.dist  # type: ignore[no-any-return]


@routine
def box_is_visible(
    planes: Planes, nodes: Nodes, visible: Bytes, stack: Ints, mins: Array, maxs: Array
) -> bool:
    """Whether a box touches a flagged leaf, however many leaves it touches."""
    x, y, z = (mins[0] + maxs[0]) / 2, (mins[1] + maxs[1]) / 2, (mins[2] + maxs[2]) / 2
    stack[0], depth = 0, 1
    while depth:
        depth -= 1
        number = stack[depth]
        if not visible[number]:
            continue
        if number < 0:
            return True
        node = nodes[number]
        plane = planes[node.plane]
        height, reach = height_above(plane, x, y, z), 0.0
        for axis in range(3):
            reach += abs(plane.normal[axis]) * (maxs[axis] - mins[axis]) / 2
        if height >= -reach:
            stack[depth] = node.children[0]
            depth += 1
        if height <= reach:
            stack[depth] = node.children[1]
            depth += 1
    return False


@kernel
def find_faces(
    planes: Planes,
    nodes: Nodes,
    leafs: Leafs,
    marks: Ints,
    visible: Bytes,
    faces: DrawnFaces,
    frustum: Frustum,
    resting: Ints,
    stack: Ints,
    seen: Bytes,
    found: Ints,
) -> int:
    """List the faces that the eye may see, nearest first, and return how many they are.

    `resting` has the first face and the face count of each brush entity that stands where it
    was built. Those are drawn as a part of the world, and first, since doors hide a lot.
    """
    for number in range(len(seen)):
        seen[number] = 0
    count = 0
    for pair in range(0, len(resting), 2):
        for number in range(resting[pair], resting[pair] + resting[pair + 1]):
            count = _offer_face(faces, number, frustum, seen, found, count)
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
    return count


@routine
def _offer_face(
    faces: DrawnFaces, number: int, frustum: Frustum, seen: Bytes, found: Ints, count: int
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


@kernel
def batch_faces(
    found: Ints, faces: DrawnFaces, triangles: Ints, slots: Ints, batches: Batches, indices: Ints
) -> int:
    """Fill `indices` with a run for each material, and return the number of `batches`.

    Runs and their faces keep the order of `found`, so the depth test rejects the most.
    """
    for material in range(len(slots)):
        slots[material] = -1
    count = 0
    for number in found:
        face = faces[number]
        if slots[face.material] < 0:
            slots[face.material] = count
            batches[count].material, batches[count].count = face.material, 0
            count += 1
        batches[slots[face.material]].count += face.index_count
    first = 0
    for slot in range(count):
        batches[slot].first = first
        first += batches[slot].count
        batches[slot].count = 0
    for number in found:
        face = faces[number]
        batch = batches[slots[face.material]]
        for index in range(face.index_count):
            indices[batch.first + batch.count + index] = triangles[face.first_index + index]
        batch.count += face.index_count
    return count
