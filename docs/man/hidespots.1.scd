hidespots(1)

# NAME

hidespots - find each level's hiding spots

# SYNOPSIS

*hidespots* [_OPTION_...] [_FILE_...]

# DESCRIPTION

With *--kind corners*, each convex corner of the sight layer has one spot, *--offset* along its
bisector. Each reflex corner has two: *--offset* along the bisector, then *--side* along each wall.

With *--kind edges*, each wall that is not on the bounding box has one spot, *--offset* in front of
its middle.

A spot outside the walk layer, or on another, is dropped. *--spacing* goes through the spots by x,
then y, and drops any that is nearer than that to one kept. A map left with no spot is an error.

# OPTIONS

@OPTIONS@

# TABLES

Reads both layers of *vertices*, and writes *spots*(spot, kind, x, y). The kind is convex, reflex or
edge.

# EXAMPLES

```
map2poly data/dockyard.wkt | hidespots --table spots >spots.csv
map2poly data/warehouse.wkt | hidespots --kind edges --spacing 3 | visualize -o spots.svg
```

# SEE ALSO

*coverpoints*(1), *simulate*(1), *skulk*(7)
