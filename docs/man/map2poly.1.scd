map2poly(1)

# NAME

map2poly - turn level files into polygons

# SYNOPSIS

*map2poly* [_OPTION_...] [_LEVEL_...]

# DESCRIPTION

Reads levels and writes the tables that every other tool starts from. A map has
two layers: _sight_, where light travels, and _walk_, where an agent's centre
may stand. What was chosen, repaired or dropped is said on standard error.

A _LEVEL_ is WKT, GeoJSON, SVG, a Tiled map, an LDtk project or level, Universal
VTT, a Foundry scene, CSV of tile numbers or with WKT in a column,
a ROS map's YAML, a PNG or Netpbm mask, an ASCII grid, a MovingAI map or
scenario, Medusa's polygons, or rings in CSV or JSON. The format is told from
the content. A file may be gzipped, and *-* or no _LEVEL_ is standard input.

A map is named after its file. Coordinates stay those of the file, times
*--scale*; grids count in cells. The other options' lengths are after scaling.

_NAMES_ are layers, classes, values or properties from *--list*, with commas
between. _A_/_B_ is what is both, !_A_ takes something back, shell patterns
work, and *none* is nothing. Without *--walls*, an obvious choice is taken.
Without *--keep*, the largest region is, unless starts, painted floor, doors or
objects show another to be the level. Where the file is doubtful, the message
offers commands to paste, and *--picture* draws the choices.

# OPTIONS

@OPTIONS@

# TABLES

Writes *maps* and *vertices*; *starts* with *--guards* or *--hiders*; *patrols*
with *--patrols*; *projections* for a level in degrees; and *pairs* from a scenario.
*--preset stealth* fills those, and
*bodies*, *zones*, *zone_points*, *doors*, *stops* and *scenery*, from what is
named like guard, camera, player, route, dark, light, bush, locker, cover, room,
door, key, loot, exit, glass or window.

# EXAMPLES

Measure a level for agents of radius 0.3:

```
	map2poly data/dockyard.wkt --radius 0.3 --table maps
```

Take guards, cameras, doors, shadows and a mission from Tiled:

```
	map2poly data/manor.tmx --preset stealth --radius 0.3 --table stops
```

See what a grid offers, then make its water block walking but not sight:

```
	printf '%s\\n' '#######' '#..~..#' '#.....#' '#######' >pond.txt
	map2poly pond.txt --list
	map2poly pond.txt --low-walls '~' -o pond.sk
```

# SEE ALSO

*skulk*(7), *mapgen*(1), *skeletonize*(1), *visualize*(1)
