gaplabel(1)

# NAME

gaplabel - work out where an NPC went while it was out of sight

# SYNOPSIS

*gaplabel* [_FILE_...] *--from* _X,Y_ *--to* _X,Y_ *--dt* _T_ [_OPTION_...]

*gaplabel* _FILE_... *observations=*_FILE.csv_ | *tracks=*_FILE.csv_ [_OPTION_...]

*gaplabel* [_FILE_...] *--eyes* _AGENT_ [_OPTION_...]

# DESCRIPTION

For each gap between two sightings of a non-player character, *gaplabel* labels every tile on which
it can have been with the least time from the gap's start (*la*), the least time to its end (*lb*),
the longest wait, and a likelihood. It counts the feasible walks, and finds routes in the styles that
players expect.

The gaps come from the flags, from a table of observed path segments, from a plain log of positions,
or from a trace as one of its agents saw it. Areas seen to be empty cut the possibilities down. Areas
never seen, and tolerances in place and time, widen them. Where the truth is known, each style is
scored against it, beside a straight line. All times are seconds.

The styles *steady* and *smooth* are in true coordinates, and suit real people. A log may be separated
by spaces, and have *id*, *track* or *player* for the NPC, dates for times and *nan* for a lost position.

# OPTIONS

@OPTIONS@

# TABLES

Reads *vertices*; then *observations*(npc, t1, x1, y1, heading1, t2, x2, y2, heading2),
*tracks*(npc, t, x, y), or *trace* with *episodes* and *cones*; and if they are there,
*absences*(t1, t2, x1, y1, x2, y2), *unknown*(x1, y1, x2, y2), *interests*(x, y) and
*truth*(npc, t, x, y).

Writes *gaps*, *tiles*, *windows*, *occupancy*, *routes*, *steps* and *scores*. From tracks it also
writes *observations*, and from a trace *absences* and *unknown* too.

# EXAMPLES

Routes of every style for one gap:

```
	map2poly data/warehouse.wkt -o level.sk
	gaplabel level.sk --from 1.5,9.5 --to 9.5,18.5 --dt 27 --style all --table routes
```

Which style best predicts the guards, as the hider sees them:

```
	skeletonize level.sk | segmentize | hidespots |
	    simulate --episodes 1 --duration 60 --trace --trace-every 0.1 |
	    gaplabel --eyes hider --max-dt 10 --style all --table scores
```

A pedestrian log with no header, at 25 frames a second:

```
	printf '%s\\n' '0 7 2.5 18.5' '10 7 3 18.6' '80 7 6.6 18' '90 7 7.1 18.1' >log.txt
	gaplabel level.sk tracks=log.txt --columns frame,npc,x,y --rate 25 --moves any \\
	    --own-speed --style smooth --table steps
```

# SEE ALSO

*map2poly*(1), *simulate*(1), *visualize*(1), *liveview*(1)
