"""The Foreshock engine. `engine.api` is public; everything else here is internal."""

from pathlib import Path

__path__ = [str(Path(__file__).resolve().parent)]  # run.py installs a link to this folder
