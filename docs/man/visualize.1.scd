visualize(1)

# NAME

visualize - draw maps, episodes, gaps and charts as SVG, PNG, PDF or HTML

# SYNOPSIS

*visualize* [_OPTION_...] [_FILE_...] [_TABLE_=_FILE.csv_...] [*-o* _PICTURE_]

# DESCRIPTION

Draws each map with whatever the dataset holds, or with the layers chosen. Several maps, gaps, runs
or times make a sheet. The ending of *-o* picks the format; with no *-o*, SVG goes to standard
output.

*--time* draws moments of an episode that *simulate --trace* recorded, with cones and belief.
*--volume* draws gaps in 3D. *--chart* draws a measure of the episodes as bars with 95% intervals,
as a grid over two settings, or as survival curves.

An HTML file is self-contained. It shows the gaps in a 3D view that turns, if the dataset has gaps;
or else a replay of one episode, if it has a trace; or else the picture.

# OPTIONS

@OPTIONS@

# TABLES

A picture reads every table that has coordinates. A chart reads only *episodes*. No table is written.

# EXAMPLES

A level with its road map and hiding spots:

```
	map2poly data/dockyard.wkt | skeletonize | segmentize | hidespots -o level.sk
	visualize level.sk -o level.png
```

One moment of an episode, and its replay:

```
	simulate level.sk --episodes 1 --duration 30 --trace -o episode.sk
	visualize episode.sk --time 18 -o moment.pdf
	visualize episode.sk -o replay.html
```

Two strategies compared:

```
	simulate level.sk --search propagate,diffuse --episodes 5 --duration 30 -o study.sk
	visualize study.sk --chart alert_pct --by search -o chart.svg
```

# SEE ALSO

*skulk*(7), *simulate*(1), *summarize*(1), *gaplabel*(1), *liveview*(1)
