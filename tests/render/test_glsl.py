"""Mesa forgives GLSL that other drivers refuse, so Khronos's reference compiler reads it too."""

import itertools
import re
import subprocess
from unittest.mock import MagicMock

import pytest

from engine.render.shaders import SHADER_FOLDER, Shaders

STAGES = {"VERTEX": "vert", "GEOMETRY": "geom", "FRAGMENT": "frag"}
PROGRAMS = sorted(it.stem for it in SHADER_FOLDER.glob("*.glsl") if b"void main" in it.read_bytes())


def stages_of(shaders, ctx, variant):
    """The text that the driver would be given for each."""
    shaders.get(variant)
    texts = ctx.program.call_args.kwargs
    return {key.removesuffix("_shader").upper(): text for key, text in texts.items()}


def switches_in(text):
    conditions = re.findall(r"^\s*#\s*(?:if|ifdef|ifndef|elif)\b(.*)", text, re.MULTILINE)
    return sorted(set(re.findall(r"\b[A-Z]\w+", " ".join(conditions))) - STAGES.keys())


def complaints(validator, folder, texts):
    """`texts` are by file name, whose suffix gives the stage."""
    for name, text in texts.items():
        (folder / name).write_text(text, "utf-8")
    done = subprocess.run([validator, *texts], cwd=folder, capture_output=True, text=True)
    said = done.stdout.splitlines()
    faults = [pair for pair in itertools.pairwise(["", *said]) if re.match("ERROR|WARN", pair[1])]
    assert faults or not done.returncode, done
    return faults


@pytest.fixture
def validator(program):
    return program("glslangValidator", "glslang-tools")


@pytest.mark.slow
@pytest.mark.parametrize("name", PROGRAMS)
def test_every_variant_is_valid_glsl(validator, tmp_path, name):
    """Each mix of the names that it tests for, which is more than the renderer can ask for."""
    shaders, texts = Shaders(ctx := MagicMock()), {}
    switches = switches_in(stages_of(shaders, ctx, (name,))["VERTEX"])
    for count in range(len(switches) + 1):
        for defines in itertools.combinations(switches, count):
            for stage, text in stages_of(shaders, ctx, (name, *defines)).items():
                texts[f"{'-'.join((name, *defines))}.{STAGES[stage]}"] = text
    assert len(texts) >= 2 * 2 ** len(switches)
    assert complaints(validator, tmp_path, texts) == []


def test_glsl_of_a_later_version_is_noticed(validator, tmp_path):
    text = "#version 330 core\nout vec4 colour; void main() { colour = vec4(fma(1., 2., 3.)); }"
    assert complaints(validator, tmp_path, {"late.frag": text})
