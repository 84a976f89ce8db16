"""The measurements and materials that the hub's parts share."""

from tools.kit.brushes.looks import Faces, trim

COURT = 384  # from the middle line to the arcades' fronts
BACK_WALL = 608  # and to their back walls
SOUTH, NORTH = -640, 768
BAY = 192
BAYS = (-384, -192, 0, 192, 384)  # the middles of the arcades' bays, in y
PODIUM = 96  # the heights of the temple's threshold, the arcades' roofs, and the outer walls
TERRACE = 288
EAVES = 512

SKY = "sky_dusk"
STONE = "temple_smooth"
STEPS = Faces(trim("temple_step"), STONE, STONE)
PLINTH = Faces(trim("temple_plinth"), STONE, STONE)
FRIEZE = Faces(trim("temple_frieze"), STONE, STONE)
CORNICE = Faces(trim("temple_cornice"), STONE, STONE)
