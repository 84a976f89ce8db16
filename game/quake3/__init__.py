"""The entities of Quake III's maps, with Defrag's. Names and classnames come in lower case."""
