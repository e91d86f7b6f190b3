mapgen(1)

# NAME

mapgen - make seeded levels of any size

# SYNOPSIS

*mapgen* [*--kind* _KIND_,...] [*--width* _W_] [*--height* _H_] [*--seed* _S_] [_OPTION_...]

# DESCRIPTION

Makes levels on a grid of cells, and writes them as *map2poly*(1) would. Each is
one connected region with no passage narrower than *--passage*. Equal flags give
equal levels on every machine.

*squares*
	Square obstacles scattered at random, as in Medusa.

*rooms*
	Rooms joined by corridors.

*maze*
	A maze with walls one cell thick. With *--loops 0* it has no cycle.

*aisles*
	Rows of warehouse shelves, with cross aisles.

A map is named after its kind and seed: _maze-1_.

# OPTIONS

@OPTIONS@

# TABLES

Writes *maps* and *vertices*.

# EXAMPLES

Three levels of each of two kinds:

```
	mapgen --kind rooms,maze --count 3 --table maps
```

Squares at the size of Medusa's levels:

```
	mapgen --width 120 --height 70 --scale 10 -o squares.sk
```

# SEE ALSO

*map2poly*(1), *skeletonize*(1), *simulate*(1)
