liveview(1)

# NAME

liveview - watch, play and explore in a local page

# SYNOPSIS

*liveview* [_FILE_...] [_OPTION_...]

*liveview* [_FILE_...] *--study* _FILE.csv_ [_OPTION_...]

*liveview* *--grid* _W,H_ [_OPTION_...]

# DESCRIPTION

*liveview* prints the address of a page, and serves it until it is interrupted. In the page you can
watch an episode and change its strategies, guards and sight; play a hider or a guard, by keyboard or
mouse, seeing only what that agent sees if you choose; and explore path gaps on a level that you paint.

It runs the engine of *simulate*(1), whose settings give the starting values, and the code of
*gaplabel*(1). Played games and saved gaps are added to the database of *--save*, and so are
unfinished ones when it is interrupted.

With *--study* it leads a participant through the conditions in a CSV file, whose columns are settings
of *simulate*(1), *map*, *role*, *own_eyes*, *cues* and *practice*. It balances their order, hides the
strategies, asks for a rating after each game, and goes on where the participant stopped.

It listens on 127.0.0.1 only, checks each request's Host and Origin, needs the random token in the
printed address, serves no files from disk, and refuses requests over 256 KiB.

# OPTIONS

@OPTIONS@

# TABLES

Reads *vertices*, and those of the tables of *simulate*(1) and *gaplabel*(1) that are there. It makes
the segments, spots and coverage points that a strategy needs.

A game is saved with the level, as *simulate --trace* would write it, and in a study with its row of
*trials*. A gap is saved as a new map, with *observations*, *interests*, *absences* and the tables of
*gaplabel*.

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
