findpath(1)

# NAME

findpath - find exact shortest paths

# SYNOPSIS

*findpath* [_OPTION_...] [_FILE_...] [pairs=_FILE.csv_]

# DESCRIPTION

Finds the shortest path in the walk layer between the points of each pair, at
any angle. Where there is none, the length is empty and the column _problem_
says why: a point is in a wall, or the two are in separate regions.

A large batch on a large level is prepared for first. That changes no result.

# OPTIONS

@OPTIONS@

# TABLES

Reads _vertices_ and _pairs_ (x1, y1, x2, y2). Writes _paths_ and _waypoints_.

# EXAMPLES

```
	map2poly --radius 0.2 data/museum.wkt | findpath --from 3,3 --to 38,26 --table waypoints
```

# SEE ALSO

*isovist*(1), *map2poly*(1), *visualize*(1)
