/* The whole floor cut into parcels, for proofs. A parcel is a connected part of the walk layer
 * within one cell of a grid from (0, 0), so a cell that a thin wall divides has two, and a passage
 * far narrower than a cell still has its own. Every walkable point is in one. (sim/floor.h only
 * samples the floor.) */
#ifndef SK_SIM_PARCELS_H
#define SK_SIM_PARCELS_H

#include "sight/isovist.h"
#include "sim/world.h"

/* A convex polygon, anticlockwise. It has room for a triangle that is cut seven times. */
typedef struct {
    int count;
    sk_point corners[16];
} sk_convex;

/* Keeps the part where normal . point >= least. */
void sk_convex_cut(sk_convex *polygon, sk_point normal, double least);

/* The greatest of direction . point over a set, for eight directions 45 degrees apart. */
typedef struct {
    double reach[8];
} sk_octagon;

typedef struct {
    sk_point centre; /* of a circle that holds it */
    double radius;
    double visibility; /* the least that a zone gives any point of it */
    double area;
    sk_place inside; /* the middle of its largest piece, or of the cell if it fills that */
    int32_t cell;    /* row * columns + column */
} sk_parcel;

/* Threads share it. Parcels are in the order of their cells. */
typedef struct {
    const sk_world *world;
    sk_sight *sight;
    double side;
    double hair;    /* a length that rounding cannot reach */
    sk_point first; /* the low corner of cell 0, in cells */
    int32_t columns, rows, count;
    sk_parcel *items;
    sk_octagon *bounds;

    /* Each of these three has an entry more, so that one item's end is the next one's start. */
    int32_t *first_in_cell;
    int32_t *first_link, *links;  /* by parcel: those that it touches, but for across a corner */
    int32_t *first_piece;         /* by parcel: convex pieces that together cover it */
    SK_VEC(int32_t) first_corner; /* by piece */
    SK_VEC(sk_point) corners;
    sk_arena arena;
} sk_parcels;

/* By the side of the cells. */
extern const sk_cache sk_parcels_cache;

sk_convex sk_parcels_piece(const sk_parcels *parcels, int32_t piece);

/* The column (x) and row (y) of the cell nearest to a point. */
sk_point sk_parcels_cell_at(const sk_parcels *parcels, sk_point point);

/* One thread's memory for sk_parcels_near. */
typedef struct {
    int32_t *found;
    bool *marked;
} sk_parcel_walk;

void sk_parcel_walk_init(sk_parcel_walk *walk, const sk_parcels *parcels, sk_arena *arena);

/* Grows `shape`, a part of a parcel, by a length. Then lists and counts the parcels that a walk
 * from there can enter without leaving that shape, the parcel itself first. */
int32_t sk_parcels_near(const sk_parcels *parcels, sk_parcel_walk *walk, int32_t parcel,
                        sk_octagon *shape, double length);

#endif
