isovist(1)

# NAME

isovist - work out visibility polygons and lines of sight

# SYNOPSIS

*isovist* [_OPTION_...] [_FILE_...] [points=_FILE.csv_] [pairs=_FILE.csv_]

# DESCRIPTION

Works in the sight layer. For each point it gives the polygon that is seen from
there, with its area and perimeter; for each pair, whether the first point sees
the second. With none of *--at*, *--grid* and *--from* it answers the tables
_points_ and _pairs_, whichever are there.

A line may graze a wall or a corner, but does not pass between obstacles that
touch. A point in a wall gets a warning and a note in its row, and the other
rows are answered.

# OPTIONS

@OPTIONS@

# TABLES

Reads _vertices_, and _points_ (x, y, and optionally heading) or _pairs_ (x1,
y1, x2, y2). Writes _isovists_ and _outlines_ for points, and _sightlines_ for
pairs.

# EXAMPLES

How much is seen from each square metre:

```
	map2poly data/museum.wkt | isovist --grid 1 --outlines no --table isovists > seen.csv
```

# SEE ALSO

*findpath*(1), *map2poly*(1), *visualize*(1)
