"""Sounds by script. `sources` make signals, `effects` shape them, a `voice` cries, and a `take`
mixes layers into a finished sound or a seamless loop."""
