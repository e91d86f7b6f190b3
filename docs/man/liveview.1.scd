liveview(1)

# NAME

liveview - watch, play and explore in a local page

# SYNOPSIS

*liveview* [_FILE_...] [_OPTION_...]

*liveview* *--grid* _W,H_ [_OPTION_...]

# DESCRIPTION

*liveview* prints the address of a page, and serves it until it is interrupted. In the page you can
watch an episode and change its strategies, guards and sight; play a hider or a guard, by keyboard or
mouse, seeing only what that agent sees if you choose; and explore path gaps on a level that you paint.

It runs the engine of *simulate*(1), whose settings give the starting values, and the code of
*gaplabel*(1). Played games and saved gaps are added to the database of *--save*.

It listens on 127.0.0.1 only, checks each request's Host and Origin, needs the random token in the
printed address, serves no files from disk, and refuses requests over 256 KiB.

# OPTIONS

@OPTIONS@

# TABLES

Reads *vertices*, what the chosen strategies need, and if they are there *starts*, *patrols*, *goals*
and *interests*.

A game is saved with the level, as *simulate --trace* would write it. A gap is saved as a new map, with
*observations*, *interests* and the tables of *gaplabel*.

# EXAMPLES

Serve a level in the background, and stop again:

```
	map2poly data/museum.wkt | skeletonize | segmentize | hidespots -o museum.sk
	liveview museum.sk --rules eliminate --save games.db >address.txt &
	until [ -s address.txt ]; do sleep 0.1; done
	cat address.txt
	kill $!
```

# SEE ALSO

*simulate*(1), *gaplabel*(1), *summarize*(1), *visualize*(1)
