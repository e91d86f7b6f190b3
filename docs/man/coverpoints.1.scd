coverpoints(1)

# NAME

coverpoints - find few places from which every spot, or the floor, is seen

# SYNOPSIS

*coverpoints* [_FILE_...] [*candidates=*_FILE.csv_] [_OPTION_...]

# DESCRIPTION

Chooses points from which, looking all round within *--sight*, every hiding spot
is seen, and groups them into contours for guards to walk. With *--cover floor*
it covers the centre of every walkable cell instead.

The points are chosen from the walkable cell centres and the spots, or from the
*candidates* table if there is one. Targets that no candidate sees are reported,
and the rest are still covered.

*--method fewest* solves the set cover. Its count is the least possible when it
equals *lower\_bound*, which is always proven. *--method clique* is the method of
Tandon and Karlapalem's Medusa, and takes more points.

# OPTIONS

@OPTIONS@

# TABLES

Reads *vertices*, *spots* (optional with *--cover floor*) and, if given,
*candidates*(x, y).

Writes *coverpoints*(point, x, y, contour, seq), *covers*(point, spot),
*uncovered*(point, x, y) and *coverage*(spots, points, lower\_bound, contours,
covered, covered\_pct, cover, cell, sight).

# EXAMPLES

Points for a hide-and-seek game:

```
	map2poly data/dockyard.wkt | hidespots --kind edges | coverpoints --table coverpoints
```

How many all-round cameras with a range of 12 see the whole floor:

```
	map2poly data/dockyard.wkt | coverpoints --cover floor --cell 1 --sight 12 --table coverage
```

# SEE ALSO

*hidespots*(1), *simulate*(1), *visualize*(1)
