"""Read a map from text or from a file, and save one. `docs/maps.md` lists the formats."""

from lesson_lib.maps.files import format_map, parse_map, read_map, write_map

__all__ = ["format_map", "parse_map", "read_map", "write_map"]
