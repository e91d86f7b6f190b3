skeletonize(1)

# NAME

skeletonize - make a road map from each level's medial axis

# SYNOPSIS

*skeletonize* [_OPTION_...] [_FILE_...]

# DESCRIPTION

Takes the medial axis of the walk layer's polygons, prunes it from the leaves, simplifies it, and
links each convex corner to the nearest point that it can walk straight to. The steps of a staircase
wall on a grid get no link.

Every edge lies in the walk layer. Each region gets one connected piece, with one cycle for each
hole. Edges meet only at exactly equal ends, and never where two obstacles touch.

*--dense* adds a square lattice over floor that is far from any edge, and with it more cycles.

# OPTIONS

@OPTIONS@

# TABLES

Reads the walk layer of *vertices*, and writes *skeleton*(edge, x1, y1, x2, y2).

# EXAMPLES

```
map2poly data/dockyard.wkt --radius 0.2 | skeletonize --table skeleton >skeleton.csv
map2poly data/museum.wkt | skeletonize --prune 2 --corners no | visualize -o museum.svg
```

# SEE ALSO

*map2poly*(1), *segmentize*(1), *skulk*(7)
