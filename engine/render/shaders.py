"""Compiles the .glsl files beside this one, and feeds them vertices.

A file holds all the stages of one program, each under `#ifdef VERTEX`, `GEOMETRY` or
`FRAGMENT`, and may `#include` its neighbours. A variant is the file with some names defined:
a branch costs a software rasteriser as much as taking both ways, and a variant nothing.
"""

import re
import struct
from pathlib import Path

import moderngl

from engine.render.resources import Resources
from engine.system.errors import BadFileError, log

SHADER_FOLDER = Path(__file__).resolve().parent
# The texture unit behind each sampler, by its name in the shaders.
SKIN_UNIT, COVERAGE_UNIT, LIGHTMAP_UNIT, LOOKUP_UNIT, PLACEMENTS_UNIT = range(5)
_UNITS = {
    "skin": SKIN_UNIT,
    "coverage": COVERAGE_UNIT,
    "lightmap": LIGHTMAP_UNIT,
    "lookup": LOOKUP_UNIT,
    "placements": PLACEMENTS_UNIT,
}
_NO_LOCATION = -2
_INCLUDE = re.compile(r'^#include "([\w.]+)"$', re.MULTILINE)

Variant = tuple[str, ...]  # a file's stem, then the names to define


class Shader:
    """A compiled variant."""

    def __init__(self, program: moderngl.Program) -> None:
        self.program = program
        members = {name: program[name] for name in program}
        self._uniforms = {
            name: each for name, each in members.items() if isinstance(each, moderngl.Uniform)
        }
        for name, unit in _UNITS.items():
            self.set(name, struct.pack("i", unit))
        self._first_row = 0

    def set(self, name: str, data: bytes) -> None:
        """Give a uniform its bytes. The driver drops one that a variant does not use."""
        if uniform := self._uniforms.get(name):
            uniform.write(data)

    def place_at(self, row: int) -> None:
        """Have the next draws read the table of placements from this row on."""
        if row != self._first_row:
            self._first_row = row
            self.set("first_row", struct.pack("i", row))

    def retyped_uniform(self, old: "Shader") -> str | None:
        """The name of one that would no longer take the bytes that the renderer gives it."""
        both = self._uniforms.keys() & old._uniforms.keys()
        sizes = ((name, self._uniforms[name].read(), old._uniforms[name].read()) for name in both)
        return next((name for name, new, before in sizes if len(new) != len(before)), None)


class Shaders:
    """Every variant asked for so far."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self.common: tuple[str, ...] = ()  # names that `get` defines in every variant
        self._resources = Resources(ctx)
        self._sources = self._first_sources = _read_sources()
        self._compiled: dict[Variant, Shader] = {}

    def get(self, variant: Variant) -> Shader:
        """The variant, compiled on first use."""
        key = variant + self.common
        if key not in self._compiled:
            try:
                self._compiled[key] = _compile(self._resources, self._sources, key)
            except BadFileError as error:  # an edit broke only what `reload` did not try
                log.warning("%s", error)
                self._compiled[key] = _compile(self._resources, self._first_sources, key)
        return self._compiled[key]

    def reload(self) -> None:
        """Read the files again. If any is broken, raise and keep all the old ones."""
        resources = Resources(self._resources.ctx)
        try:
            sources = _read_sources()
            programs = [name for name, text in self._sources.items() if "void main" in text]
            keys = {(Path(name).stem,) for name in programs} | self._compiled.keys()
            compiled = {key: _compile(resources, sources, key) for key in keys}
            for key, old in self._compiled.items():
                if name := compiled[key].retyped_uniform(old):
                    raise BadFileError(f"{key[0]}.glsl", f"{name} has changed its type")
        except BadFileError:
            resources.release()
            raise
        self._resources.release()
        self._resources, self._sources, self._compiled = resources, sources, compiled

    def release(self) -> None:
        """Free every program."""
        self._resources.release()
        self._compiled.clear()


class Mesh:
    """Vertices that any shader can draw, if it names their attributes alike."""

    def __init__(
        self,
        resources: Resources,
        vertices: moderngl.Buffer,
        layout: tuple[str, ...],  # moderngl's format, then each attribute's name
        indices: moderngl.Buffer | None = None,
        mode: int = moderngl.TRIANGLES,
    ) -> None:
        self._resources = resources
        self._vertices, self._format, self._names = vertices, layout[0], layout[1:]
        self._indices = indices
        self._mode = mode
        self._arrays: dict[Shader, moderngl.VertexArray] = {}

    def draw(self, shader: Shader, count: int, first: int = 0, instances: int = 1) -> None:
        """Draw a run of the indices, or of the vertices if there are no indices."""
        if shader not in self._arrays:
            # By name, moderngl would bind an attribute that is not used to gl_InstanceID.
            found = (shader.program.get(name, None) for name in self._names)
            places = (getattr(each, "location", _NO_LOCATION) for each in found)
            content = [(self._vertices, self._format, *places)]
            array = self._resources.ctx.vertex_array(
                shader.program, content, self._indices, skip_errors=True
            )
            self._arrays[shader] = self._resources.own(array)
        self._arrays[shader].render(self._mode, count, first, instances)


def _read_sources() -> dict[str, str]:
    try:
        return {
            path.name: path.read_text("utf-8", "replace") for path in SHADER_FOLDER.glob("*.glsl")
        }
    except OSError as error:
        raise BadFileError(error.filename, f"cannot be read: {error.strerror}") from error


def _compile(resources: Resources, sources: dict[str, str], variant: Variant) -> Shader:
    file, defines = f"{variant[0]}.glsl", variant[1:]
    try:
        text = _with_includes(sources, file)
        stages = {
            f"{stage.lower()}_shader": "#version 330 core\n"
            + "".join(f"#define {name}\n" for name in (stage, *defines))
            + f"#line 1\n{text}"
            for stage in ("VERTEX", "GEOMETRY", "FRAGMENT")
            if f"#ifdef {stage}" in sources[file]
        }
        return Shader(resources.own(resources.ctx.program(**stages)))  # type: ignore[arg-type]
    except KeyError as error:
        raise BadFileError(file, f"{error.args[0]} is missing") from error
    except moderngl.Error as error:
        raise BadFileError(file, " ".join(str(error).replace("=", "").split())) from error


def _with_includes(sources: dict[str, str], file: str) -> str:
    def included(match: re.Match[str]) -> str:
        next_line = match.string.count("\n", 0, match.start()) + 2  # keeps errors' lines true
        return f"#line 1\n{sources[match[1]]}\n#line {next_line}"

    return _INCLUDE.sub(included, sources[file])
