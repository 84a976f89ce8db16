"""The small map that the fuzzer damages: a bit of everything, all in view of the start."""

from tests.compiler.blocks import box, entity, prism, room
from tools.compiler.bsp_writer import write_bsp, write_lit
from tools.compiler.pipeline import compile_text

START = (-200, 0, 24)
BRUSH_MODELS = 7
_WORLD = (
    room((-256, -256, 0), (256, 256, 256), ceiling="sky_dusk")
    + box((-160, -128, 0), (-96, -32, 40), "*water")
    + box((0, 64, 0), (8, 192, 96), "{works_grate")
    + box((96, -32, 0), (128, 32, 256), "+0button")
    + prism([(0, -200), (90, -180), (20, -90)], 0, 16)
)
SOURCE = "".join(
    (
        entity("worldspawn", _WORLD, message="Arena", _fog="0.02 0.5 0.5 0.5", _wateralpha=0.5),
        entity("info_player_start", origin=START),
        entity("trigger_run_start", box((-240, -64, 0), (-170, 64, 96), "trigger"), par=9),
        entity("trigger_run_checkpoint", box((-120, -250, 0), (-100, 250, 250), "trigger")),
        entity("trigger_run_finish", box((-40, -250, 0), (-20, 250, 250), "trigger")),
        entity("func_door", box((-130, 40, 0), (-120, 120, 96), "works_door"), angle=90, sounds=1),
        entity("func_plat", box((-170, -32, 0), (-106, 32, 4), "works_lift"), height=2),
        entity("func_rotating", box((40, -16, 120), (80, 16, 140)), spawnflags=1),
        entity("trigger_multiple", box((-256, -256, 0), (256, 256, 256), "trigger"), target="a"),
        entity("light", origin=(0, 0, 200), _color=(1, 0.5, 0.2)),
        entity("light_torch_small_walltorch", origin=(-60, 90, 60), style=1),
        entity("light", origin=(-60, -90, 90), targetname="a"),
        entity("monster_army", origin=(40, 0, 24), angle=180),
        entity("item_health", origin=(-90, 20, 0)),
    )
)


def write_arena(folder):
    bsp = compile_text(SOURCE, vis=True, light=True)
    assert len(bsp.models) == 1 + BRUSH_MODELS
    (folder / "arena.bsp").write_bytes(write_bsp(bsp, "BSP2"))
    (folder / "arena.lit").write_bytes(write_lit(bsp.light))
