"""The second level: a ruined cloister by night, round a bell tower that stands in a lake."""
