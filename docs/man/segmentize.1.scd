segmentize(1)

# NAME

segmentize - cut each edge of the road map into equal segments

# SYNOPSIS

*segmentize* [_OPTION_...] [_FILE_...] [*skeleton=*_FILE.csv_]

# DESCRIPTION

Cuts each edge into the fewest equal segments that are no longer than *--length*. An edge of no
length gives none. The guards' belief has one value for each segment, and spreads between segments
that share an end exactly. A skeleton that is in several pieces gets a note, as a search needs one.

# OPTIONS

@OPTIONS@

# TABLES

Reads *skeleton*, and writes *segments*(segment, x1, y1, x2, y2).

# EXAMPLES

```
map2poly data/dockyard.wkt | skeletonize --table skeleton >mine.csv
map2poly data/dockyard.wkt | segmentize - skeleton=mine.csv --length 1 -o dockyard.sk
```

# SEE ALSO

*skeletonize*(1), *simulate*(1), *skulk*(7)
