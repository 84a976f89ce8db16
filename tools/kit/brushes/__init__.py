"""Maps by script. Declare the air that the player moves in, and the kit builds the walls round it.

    def level() -> Level:
        hall = Level("A hall", _minlight=16)
        stone = room("temple_block", floor="temple_floor", ceiling="temple_coffer")
        hall.air(box((-256, -256, 0), (256, 256, 256), stone))
        hall.air(extrude(arch_outline(128, 96), 256, 512, stone))  # a vaulted passage, eastwards
        hall.detail(column((0, 0), 0, 256, 24))
        hall.add(torch(), at=(-256, 0, 96))
        hall.entity("info_player_start", (-128, 0, 24), angle=0)
        return hall

    RECIPES = map_recipes("fs_hall", level)

| module | what it offers |
|---|---|
| `level` | `Part` and `Level`: air, solids, detail, paint, entities; parts placed within parts |
| `shapes` | box, prism, extrude, sweep, hull, ramp, stairs, lathe, beam |
| `masonry` | arches, columns, mouldings |
| `land` | cliffs, boulders |
| `fittings` | lamps, torches, signs, doors, buttons, teleporters, as parts |
| `looks` | which texture goes on which face, and how it is aligned |
| `brush` | the convex solid; `carve` and `Placement` |
| `recipes` | `map_recipes`, for `foreshock build` |

Units are Quake's and z is up. A yaw of 0 faces east (+x), and 90 north (+y). The player is 32 wide
and 56 tall, with its origin 24 above its feet; it steps up 18 and jumps up 43.
"""
