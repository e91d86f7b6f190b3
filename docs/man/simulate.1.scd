simulate(1)

# NAME

simulate - play episodes of guards against hiders

# SYNOPSIS

*simulate* [_OPTION_...] [_FILE_...] [_TABLE_=_FILE_.csv...]

# DESCRIPTION

Plays *--episodes* episodes on every map, for every combination of settings. A numeric or named
setting takes a comma list. Lengths are in map units, times in seconds and angles in degrees.

Under *--rules chase* a hider starts in front of a guard, and the question is for how long it is
seen. Under *--rules eliminate* a hider that is seen is out, and the question is when the last is.
Under *--rules catch* it is out when a guard that sees it is within *--reach*, and it wins at the last
of its stops.

An episode's random numbers depend only on *--seed*, its number and their purpose. So it starts from
the same places under every strategy, *--episode* plays it again alone, and the results of *--shard*
merge into exactly those of the whole.

With *--db* or *--save*, episodes are stored as they finish, and the same command plays only those
that are missing.

# OPTIONS

@OPTIONS@

# TABLES

Reads *vertices*; *segments*, *spots*, *coverpoints*, *covers*, *patrols* and *goals* as its
strategies need them; and *starts*(team, agent, x, y, heading) and the tables of a stealth level
(*bodies*, *zones*, *zone\_points*, *doors* and *stops*) if they are given.

Writes *episodes*: run, episode, every setting, inputs, variant, and the measures alert\_pct,
overlap\_pct, sightings, first\_sight, caught, finished, end\_time and reached\_unseen. Also
*events*(seq, t, kind, team, agent, target, x, y, text).

*--trace* adds *trace*(t, team, agent, x, y, heading, seen), *beliefs*, *messages* and *cones*, and
where they apply *overlays*, *overlay\_items* and *own\_cones*.
*--exposure* adds *exposure*. *--clearing* and *--search sweep* add the measures cleared\_pct and
cleared\_time; a cleared\_time is a proof that no hider can have gone unseen.

# EXAMPLES

```
map2poly data/dockyard.wkt | skeletonize | segmentize | hidespots -o level.sk
simulate level.sk --search propagate,diffuse --guards 2,4 --episodes 3 | summarize
simulate level.sk --preset robot --episodes 3 --table episodes
simulate level.sk --episode 7 --duration 30 --trace -o seven.sk
```

# SEE ALSO

*summarize*(1), *visualize*(1), *segmentize*(1), *hidespots*(1), *skulk*(7)
