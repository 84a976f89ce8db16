"""`python -m tools` is `foreshock`."""

from tools.cli import main

main()
