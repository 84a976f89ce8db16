"""Where each node of a glTF scene is, and how far each of its shapes is morphed, in every frame."""

from collections import Counter
from typing import Any

import numpy as np

from engine.formats.animation import USUAL_INTERVAL
from engine.formats.meshes.baking import Baker
from engine.formats.meshes.gltf_file import GltfFile
from engine.formats.validation import require
from engine.jit import Array

_AT_REST = {"translation": (0, 0, 0), "rotation": (0, 0, 0, 1), "scale": (1, 1, 1), "weights": ()}


class Motion:
    """Frame 0 is the scene as it was saved. A frame is drawn as the way to it from the one before,
    so an animation's frames are its poses at 0.1 s, 0.2 s and so on, up to its very end.
    """

    def __init__(self, file: GltfFile, baker: Baker) -> None:
        self._file, self._baker, self._nodes = file, baker, file.root.nodes
        self.frame_names = [""]
        self._moves: dict[tuple[int, str], list[tuple[slice, Array]]] = {}
        names = Counter[str]()
        baker.count("frames", 1)
        for number, animation in enumerate(file.root.animations):
            name = (animation.name or f"animation{number}").rpartition("|")[2].lower()
            names[name] += 1
            self._sample(animation, name + f".{names[name]}" * (names[name] > 1))
        baker.count("nodes over all frames", len(self._nodes) * len(self.frame_names))
        self.matrices: dict[int, Array] = {}  # (frames, 4, 4), from the node to the scene
        children = {child for node in self._nodes for child in node.children or ()}
        roots = [number for number in range(len(self._nodes)) if number not in children]
        scenes = file.root.scenes
        shown = set(scenes[file.root.scene or 0].nodes or () if scenes else roots)
        self.shown: list[int] = []
        waiting = [(number, np.eye(4), False) for number in reversed(roots)]
        while waiting:
            number, above, is_shown = waiting.pop()
            require(number not in self.matrices, "a node's count of parents")
            self.matrices[number] = matrix = above @ self._local(number)
            is_shown = is_shown or number in shown
            self.shown += [number] * is_shown
            waiting += [(child, matrix, is_shown) for child in self._nodes[number].children or ()]

    def values(self, node: int, path: str, at_rest: Any) -> Array:
        """One property of a node, shaped (frames, width)."""
        values = np.tile(np.array(at_rest, float), (len(self.frame_names), 1))
        for frames, moved in self._moves.get((node, path), ()):
            values[frames] = moved
        return values

    def _sample(self, animation: Any, name: str) -> None:
        channels = [each for each in animation.channels if each.target.path in _AT_REST]
        samplers = [animation.samplers[each.sampler] for each in channels]
        keys = [self._file.numbers(each.input).ravel().astype(float) for each in samplers]
        if not keys:
            return
        start, end = min(each[0] for each in keys), max(each[-1] for each in keys)
        count, first = max(round((end - start) / USUAL_INTERVAL), 1), len(self.frame_names)
        self._baker.count("frames", count)
        self.frame_names += [f"{name}_{step + 1}" for step in range(count)]
        times = np.linspace(start, end, count + 1)[1:]
        for channel, sampler, key_times in zip(channels, samplers, keys, strict=True):
            path, kind = channel.target.path, sampler.interpolation
            values = self._file.numbers(sampler.output).astype(float)
            values = values.reshape(len(key_times), 3 if kind == "CUBICSPLINE" else 1, -1)
            self._baker.count("stored numbers", count * values.shape[2])
            moved = _between(key_times, values, times, kind, turning=path == "rotation")
            moves = self._moves.setdefault((channel.target.node, path), [])
            moves.append((slice(first, first + count), moved))

    def _local(self, number: int) -> Array:
        node = self._nodes[number]
        if node.matrix:
            return np.tile(np.reshape(node.matrix, (4, 4)).T, (len(self.frame_names), 1, 1))
        move, turn, scale = (
            self.values(number, path, getattr(node, path) or _AT_REST[path])
            for path in ("translation", "rotation", "scale")
        )
        turn = turn[:, None] / np.linalg.norm(turn, axis=1)[:, None, None]
        swing = 2 * np.cross(turn[..., :3], np.eye(3))
        axes = np.eye(3) + turn[..., 3:] * swing + np.cross(turn[..., :3], swing)
        matrix = np.tile(np.eye(4), (len(move), 1, 1))
        matrix[:, :3, :3], matrix[:, :3, 3] = axes.swapaxes(1, 2) * scale[:, None], move
        return matrix


def _between(keys: Array, values: Array, times: Array, kind: str, *, turning: bool) -> Array:
    """A key has one value, or for a spline three: the slope before it, itself, the slope after."""
    place = np.interp(times + 1e-6 * (kind == "STEP"), keys, np.arange(len(keys)))
    before = place.astype(int)
    after, t = np.minimum(before + 1, len(keys) - 1), (place - before)[:, None] * (kind != "STEP")
    middle = values.shape[1] // 2
    a, b = values[before, middle], values[after, middle]
    if middle:
        span = (keys[after] - keys[before])[:, None]
        slopes = (1 - t) * values[before, 2] - t * values[after, 0]
        return np.asarray(a + (b - a) * t * t * (3 - 2 * t) + span * t * (1 - t) * slopes)
    if turning:  # at an even speed, the short way round
        cosine = (a * b).sum(axis=1, keepdims=True)
        angle = np.arccos(np.abs(cosine).clip(0, 1 - 1e-9))
        return np.asarray(a * np.sin((1 - t) * angle) + b * np.copysign(np.sin(t * angle), cosine))
    return np.asarray(a + (b - a) * t)
