"""A level as server, client and renderer read it."""

from engine.formats.bsp import Bsp

Map = Bsp
