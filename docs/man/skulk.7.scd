skulk(7)

# NAME

skulk - programs for studying search and stealth in 2D levels

# DESCRIPTION

The tools pass a _dataset_ along a pipe. A dataset is a set of named tables, each with a *map*
column, so it holds any number of levels. A stage passes its input through and adds its own tables.

A dataset is a stream (standard input and output, or a _.sk_ file), a directory of CSV files, or a
SQLite database. Inputs merge, and an operand _TABLE_=_FILE.csv_ swaps in a table of your own.
Equal inputs and flags give equal bytes.

# TOOLS

*map2poly*(1), *mapgen*(1)
	Read a level, or generate one.

*skeletonize*(1), *segmentize*(1), *hidespots*(1), *coverpoints*(1)
	Make its road map, hiding spots and coverage points.

*simulate*(1), *summarize*(1)
	Play guards against hiders, and compare the results.

*gaplabel*(1)
	Work out where an unseen NPC can have been.

*isovist*(1), *findpath*(1)
	Compute exact visibility and shortest paths.

*visualize*(1), *liveview*(1)
	Draw pictures, charts and replays; watch and play in a browser.

*tablecat*(1)
	Merge, convert and list datasets.

# EXIT STATUS

0 for success, 1 for bad data or a failure, 2 for bad usage.

# FILES

Under the prefix of the installation, _share/skulk_ has the levels that the examples use (_data_),
the studies (_pipelines_), sample programs (_examples_) and every table's definition (_schemas_).
The manual is in _share/doc/skulk_.

# EXAMPLES

```
map2poly data/dockyard.wkt | skeletonize | segmentize | hidespots |
    simulate --search propagate,cheat --episodes 4 | summarize
```
