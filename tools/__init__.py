"""The command line, the map compiler, content kits, plots and benchmarks."""
