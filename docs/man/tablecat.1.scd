tablecat(1)

# NAME

tablecat - merge, convert, list and check datasets

# SYNOPSIS

*tablecat* [_OPTION_...] [_FILE_...] [_TABLE_=_FILE.csv_...]

# DESCRIPTION

Reads streams, directories of CSV files and SQLite databases, merges them, and
writes the result in any of those containers. It can also print one table as
plain CSV, GeoJSON or WKT.

Inputs must agree on each map's stage tables. Results accumulate by map, run and
episode, and identical duplicates merge. With *--only* or *--table*, the other
tables are neither read nor compared.

*-o* replaces what is at its path, whole or not at all. *--db* adds the inputs
to a database: their stage tables replace its own, and their results join it.

# OPTIONS

@OPTIONS@

# TABLES

Any. Unknown tables and columns pass through.

# EXAMPLES

Convert a stream to a database, and list it:

```
	map2poly data/dockyard.wkt | hidespots | tablecat -o level.db
	tablecat level.db --list
```

Take the hiding spots to a spreadsheet and to a GIS program:

```
	tablecat level.db --table spots -o spots.csv
	tablecat level.db --table spots -o spots.geojson
```

Merge two shards, and fail if an episode is missing:

```
	simulate level.db --search random --episodes 2 --shard 1/2 -o 1.sk
	simulate level.db --search random --episodes 2 --shard 2/2 -o 2.sk
	tablecat 1.sk 2.sk --complete 2 -o study.db
```

# SEE ALSO

*map2poly*(1), *simulate*(1), *summarize*(1), *visualize*(1)
